package dev.laglab.netcode.udp;

/**
 * What a builder has collected.
 *
 * @param firstNumber where packet numbers and stream offsets start: 0, but for tests of wrapping
 */
record UdpSettings(
    Limits limits,
    int sendQueueBytes,
    int maxConnections,
    long timeoutNs,
    long lingerNs,
    long firstNumber) {}
