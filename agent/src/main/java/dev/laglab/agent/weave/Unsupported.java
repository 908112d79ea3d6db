package dev.laglab.agent.weave;

/** This JVM cannot do what was asked. The message is for the user. */
public final class Unsupported extends Exception {
  public static final String SENDS = "cannot intercept UDP sends";
  public static final String RECEIVES = "receive=true is not supported";

  private static final long serialVersionUID = 1L;

  /** Says what cannot be done, and why. */
  public Unsupported(String what, String why) {
    super(
        what
            + " on this JVM ("
            + System.getProperty("java.vm.name")
            + " "
            + Runtime.version()
            + "): "
            + why);
  }
}
