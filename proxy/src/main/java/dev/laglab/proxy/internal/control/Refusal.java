package dev.laglab.proxy.internal.control;

/** A request that is answered with an error status. The message is for the person who sent it. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;

  Refusal(int status, String message) {
    super(message);
    this.status = status;
  }

  Reply toReply() {
    return Reply.error(status, String.valueOf(getMessage()));
  }
}
