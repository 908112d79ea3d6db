/** The JDK's own sockets, which Netty's NIO transport uses too. */
@NullMarked
package dev.laglab.agent.jdk;

import org.jspecify.annotations.NullMarked;
