/** The agent, measured in forked JVMs. */
@NullMarked
package dev.laglab.benchmarks.agent;

import org.jspecify.annotations.NullMarked;
