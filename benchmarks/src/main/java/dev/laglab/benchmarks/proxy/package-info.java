/** The proxy beside other relays, measured from outside by udp-probe. */
@NullMarked
package dev.laglab.benchmarks.proxy;

import org.jspecify.annotations.NullMarked;
