/** Hosts the link model: sessions, held memory, and the thread that delivers on time. */
@NullMarked
package dev.laglab.agent.engine;

import org.jspecify.annotations.NullMarked;
