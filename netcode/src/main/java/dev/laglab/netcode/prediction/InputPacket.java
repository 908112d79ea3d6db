package dev.laglab.netcode.prediction;

import dev.laglab.netcode.session.internal.GuardedRead;
import dev.laglab.netcode.wire.BitReader;
import dev.laglab.netcode.wire.WireFormatException;
import java.util.List;
import java.util.function.Supplier;

/** What an {@link InputOutbox} wrote, newest first. It is read whole before any of it is used. */
final class InputPacket<I extends Input<I>> {
  final List<I> inputs;
  final long[] ticks = new long[TickWire.MAX_INPUTS];
  final int[] viewAges = new int[TickWire.MAX_INPUTS];
  int size;

  InputPacket(Supplier<I> factory) {
    inputs = Checks.instances(factory, TickWire.MAX_INPUTS);
  }

  void read(BitReader in) {
    ticks[0] = Checks.readTick(in);
    viewAges[0] = in.readVarInt();
    GuardedRead.run(Input::read, inputs.get(0), in);
    for (size = 1; in.readBoolean(); size++) {
      if (size == TickWire.MAX_INPUTS) {
        throw new WireFormatException("a packet holds more than " + size + " inputs");
      }
      ticks[size] = ticks[size - 1] - 1 - (in.readBoolean() ? Checks.readTick(in) : 0);
      viewAges[size] = viewAges[size - 1] + (in.readBoolean() ? in.readVarInt() : 0);
      if (in.readBoolean()) {
        GuardedRead.run(Input::read, inputs.get(size), in);
      } else {
        inputs.get(size).set(inputs.get(size - 1));
      }
    }
    in.expectEnd();
  }
}
