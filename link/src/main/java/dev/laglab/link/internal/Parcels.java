package dev.laglab.link.internal;

import org.jspecify.annotations.Nullable;

/** A route's spare parcels. The one given back last is taken first, while it is still in cache. */
final class Parcels {
  /** A rare backlog beyond this is left to the garbage collector. */
  private static final int MOST_SPARE = 262_144;

  private @Nullable Parcel<?> top;
  private int count;

  @SuppressWarnings("unchecked") // A spare parcel refers to nothing of its former type.
  <D> Parcel<D> take() {
    Parcel<D> parcel = (Parcel<D>) top;
    if (parcel == null) {
      return new Parcel<>();
    }
    top = parcel.next;
    parcel.next = null;
    count--;
    return parcel;
  }

  @SuppressWarnings("unchecked") // As above.
  <D> void giveBack(Parcel<D> parcel) {
    parcel.datagram = null;
    if (count < MOST_SPARE) {
      parcel.next = (Parcel<D>) top;
      top = parcel;
      count++;
    }
  }
}
