/** The entry point of the agent. Nothing in this module is API. */
@NullMarked
package dev.laglab.agent;

import org.jspecify.annotations.NullMarked;
