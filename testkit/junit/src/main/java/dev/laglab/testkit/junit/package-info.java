/** Runs JUnit 5 tests on a degraded link. Start at {@link dev.laglab.testkit.junit.LinkTest}. */
@NullMarked
package dev.laglab.testkit.junit;

import org.jspecify.annotations.NullMarked;
