/**
 * Routes, sessions and their sockets. Not API. {@code Relay} and {@code RouteRelay} may be called
 * from any thread but the loop's; everything else lives on the loop.
 */
@NullMarked
package dev.laglab.proxy.internal.relay;

import org.jspecify.annotations.NullMarked;
