/** Options, start-up, attaching, and the summary at exit. */
@NullMarked
package dev.laglab.agent.control;

import org.jspecify.annotations.NullMarked;
