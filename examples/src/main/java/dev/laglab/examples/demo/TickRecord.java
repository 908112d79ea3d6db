package dev.laglab.examples.demo;

/**
 * What really happened to a player in one tick of the server.
 *
 * @param repeated whether the tick's own input was missing
 * @param silent whether no input packet had come since the tick before
 * @param lateInputs how many inputs had come too late since the tick before
 */
record TickRecord(Point point, boolean pushed, boolean repeated, boolean silent, int lateInputs) {}
