/**
 * Netty's native transports. These classes are loaded once for each copy of Netty, renamed to match
 * it.
 */
@NullMarked
package dev.laglab.agent.netty.adapter;

import org.jspecify.annotations.NullMarked;
