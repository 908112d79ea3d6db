/** Puts advice into the classes of the JDK and of Netty, and checks that it took. */
@NullMarked
package dev.laglab.agent.weave;

import org.jspecify.annotations.NullMarked;
