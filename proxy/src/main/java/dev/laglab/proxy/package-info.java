/** The link simulator's UDP proxy, to embed in a test or a tool. */
@NullMarked
package dev.laglab.proxy;

import org.jspecify.annotations.NullMarked;
