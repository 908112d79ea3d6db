package dev.laglab.netcode.simulation;

import dev.laglab.link.Direction;
import dev.laglab.link.internal.DropCause;
import dev.laglab.link.internal.Payloads;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The pool of a host's parcels, with its cap on memory. */
final class Parcels implements Payloads<Parcel> {
  private static final long MAX_BYTES = 256 << 20;
  private static final int PARCEL_OVERHEAD = 128;

  /** Most parcels have one size, so that any of them fits the next datagram. */
  private static final int USUAL_BYTES = 1280;

  private final ArrayDeque<Parcel> spare = new ArrayDeque<>();
  private long bytes;

  /** Returns a copy of a datagram, or null at the cap. */
  @Nullable Parcel take(byte[] data, int length, InetSocketAddress client, Direction direction) {
    Parcel parcel = spare.isEmpty() ? new Parcel(client) : spare.pop();
    if (parcel.data.length < Math.max(1, length)) {
      int size = Math.max(USUAL_BYTES, length);
      if (bytes + size > MAX_BYTES) {
        spare.push(parcel);
        return null;
      }
      bytes += size + PARCEL_OVERHEAD - parcel.data.length;
      parcel.data = new byte[size];
    }
    System.arraycopy(data, 0, parcel.data, 0, length);
    parcel.length = length;
    parcel.client = client;
    parcel.direction = direction;
    return parcel;
  }

  void give(Parcel parcel) {
    spare.push(parcel);
  }

  @Override
  public @Nullable Parcel copy(Parcel parcel) {
    return take(parcel.data, parcel.length, parcel.client, parcel.direction);
  }

  @Override
  public void flipBit(Parcel parcel, int bit) {
    parcel.data[bit / 8] ^= (byte) (1 << (bit % 8));
  }

  @Override
  public void dropped(Parcel parcel, DropCause cause) {
    give(parcel);
  }
}
