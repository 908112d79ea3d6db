/** Reads, merges and prints link settings. Shared with LagLab's other modules; not API. */
@NullMarked
package dev.laglab.link.internal.settings;

import org.jspecify.annotations.NullMarked;
