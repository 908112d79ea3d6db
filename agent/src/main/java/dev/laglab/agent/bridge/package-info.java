/**
 * What advised code calls. The build renames these classes into {@code java.net}, where the agent
 * defines them, since every class loader can see that package. They use JDK types only.
 */
@NullMarked
package dev.laglab.agent.bridge;

import org.jspecify.annotations.NullMarked;
