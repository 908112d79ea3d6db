package dev.laglab.proxy.internal.relay;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs a test on this system's native transport and on NIO. */
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest
@MethodSource(Rig.BOTH)
@interface OnEachTransport {}
