/** The control port: its HTTP API, metrics and dashboard, and a client for it. */
@NullMarked
package dev.laglab.proxy.internal.control;

import org.jspecify.annotations.NullMarked;
