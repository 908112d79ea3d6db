/** LagLab's proxy as a container, for Testcontainers. */
@NullMarked
package dev.laglab.testkit.containers;

import org.jspecify.annotations.NullMarked;
