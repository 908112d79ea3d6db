/** The health check of the examples' image. */
@NullMarked
package dev.laglab.examples.health;

import org.jspecify.annotations.NullMarked;
