package dev.laglab.agent.weave;

/**
 * Advice for one method.
 *
 * @param type the binary name of the class; for Netty, which may be relocated, the end of it
 * @param parameters the start of the method's descriptor, enough to tell it from its overloads
 */
record Hook(String type, String method, String parameters, Class<?> advice) {
  boolean fitsType(String name) {
    return type.startsWith(".") ? name.endsWith(type) : name.equals(type);
  }

  boolean fitsMethod(String name, String descriptor) {
    return method.equals(name) && descriptor.startsWith(parameters);
  }

  @Override
  public String toString() {
    return type.substring(type.lastIndexOf('.') + 1) + "." + method;
  }
}
