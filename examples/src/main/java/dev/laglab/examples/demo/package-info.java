/** The prediction demo: scripted players on a degraded link, judged by the server's own record. */
@NullMarked
package dev.laglab.examples.demo;

import org.jspecify.annotations.NullMarked;
