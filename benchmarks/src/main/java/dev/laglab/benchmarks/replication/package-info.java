/** The cost of a replicated world. */
@NullMarked
package dev.laglab.benchmarks.replication;

import org.jspecify.annotations.NullMarked;
