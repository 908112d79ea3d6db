/** Sockets and the event loop, on Netty. Not API. */
@NullMarked
package dev.laglab.proxy.internal.io;

import org.jspecify.annotations.NullMarked;
