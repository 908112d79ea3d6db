/** The {@code laglab} command. Not API. */
@NullMarked
package dev.laglab.proxy.internal.cli;

import org.jspecify.annotations.NullMarked;
