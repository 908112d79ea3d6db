/**
 * Links and their bookkeeping, for LagLab's proxy, agent and virtual network. Not API. Nothing here
 * is thread-safe: a host keeps each {@link dev.laglab.link.internal.Route} on one thread or under
 * one lock.
 */
@NullMarked
package dev.laglab.link.internal;

import org.jspecify.annotations.NullMarked;
