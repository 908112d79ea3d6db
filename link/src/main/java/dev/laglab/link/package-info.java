/** The settings of a degraded link, for the proxy, the agent and the virtual network alike. */
@NullMarked
package dev.laglab.link;

import org.jspecify.annotations.NullMarked;
