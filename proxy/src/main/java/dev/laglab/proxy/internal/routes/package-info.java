/** Reads routes from a config file or a request. */
@NullMarked
package dev.laglab.proxy.internal.routes;

import org.jspecify.annotations.NullMarked;
