/** Measures a real proxy from outside, for {@code laglab check}. Not API. */
@NullMarked
package dev.laglab.proxy.internal.check;

import org.jspecify.annotations.NullMarked;
