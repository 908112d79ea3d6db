package dev.laglab.link.internal;

import org.jspecify.annotations.Nullable;

/** A datagram inside a link. Parcels are reused, so that a warm link allocates nothing. */
final class Parcel<D> {
  @Nullable D datagram;
  int size;
  long offeredNs;

  /** The time that it travels after the bottleneck. */
  long travelNs;

  /** Whether it keeps its place in line. */
  boolean ordered;

  long dueNs;
  long serial;

  /** The parcel behind it in a line, or among the spare ones. */
  @Nullable Parcel<D> next;

  int wireBytes() {
    return size + Link.HEADER_BYTES;
  }
}
