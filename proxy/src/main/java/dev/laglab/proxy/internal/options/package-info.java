/** Flags that several commands share. Not API. */
@NullMarked
package dev.laglab.proxy.internal.options;

import org.jspecify.annotations.NullMarked;
