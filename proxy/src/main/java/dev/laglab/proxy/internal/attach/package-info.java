/** The command that brings the agent into a running JVM. */
@NullMarked
package dev.laglab.proxy.internal.attach;

import org.jspecify.annotations.NullMarked;
