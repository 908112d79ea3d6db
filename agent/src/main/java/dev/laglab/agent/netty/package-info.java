/** Finds each copy of Netty in the application, and gives it an adapter. */
@NullMarked
package dev.laglab.agent.netty;

import org.jspecify.annotations.NullMarked;
