package dev.laglab.proxy.internal.relay;

/** Where the relay says things. It is called on the loop, so it must not block. */
public interface Log {
  /** Says nothing. Whatever is warned of is also in the summary. */
  Log NONE =
      new Log() {
        @Override
        public void event(String line) {}

        @Override
        public void warning(String line) {}
      };

  /** Something ordinary happened, such as a session opening. */
  void event(String line);

  /** Something needs the user's attention. */
  void warning(String line);
}
