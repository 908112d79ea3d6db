/** Scenarios, from files or shipped, for Java code. */
@NullMarked
package dev.laglab.config;

import org.jspecify.annotations.NullMarked;
