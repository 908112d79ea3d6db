package dev.laglab.agent.engine;

import dev.laglab.link.internal.Agenda;
import dev.laglab.link.internal.Link;

/** What one socket sends to, or receives from, one remote address. Guarded by the engine. */
final class Lane extends Agenda.Entry {
  final Endpoint endpoint;
  final Link<Datagram> link;
  final boolean inbound;

  /** Datagrams that are in the link, or out of it and being delivered. */
  int undelivered;

  Lane(Endpoint endpoint, Link<Datagram> link, boolean inbound) {
    this.endpoint = endpoint;
    this.link = link;
    this.inbound = inbound;
  }
}
