/** Reads YAML and JSON into the link's types, for LagLab's proxy and agent. Not API. */
@NullMarked
package dev.laglab.config.internal;

import org.jspecify.annotations.NullMarked;
