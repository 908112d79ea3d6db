/** Writes each datagram and its fate as pcapng. */
@NullMarked
package dev.laglab.proxy.internal.capture;

import org.jspecify.annotations.NullMarked;
