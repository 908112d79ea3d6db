package dev.laglab.netcode.session;

import dev.laglab.netcode.transport.Channel;
import dev.laglab.netcode.transport.TransportStats;
import java.util.Locale;

/** A live view of one channel of one peer. What the transport does not measure is -1. */
public final class ChannelStats {
  private final Channel channel;
  private final TransportStats transport;
  long messagesSent;
  long messagesReceived;
  long bytesSent;
  long bytesReceived;
  long refused;
  long stale;

  ChannelStats(Channel channel, TransportStats transport) {
    this.channel = channel;
    this.transport = transport;
  }

  /** Returns the number of messages sent, the library's own included. */
  public long messagesSent() {
    return messagesSent;
  }

  /** Returns the number of messages of known types that arrived. */
  public long messagesReceived() {
    return messagesReceived;
  }

  /** Returns the bytes of the messages sent, each with its header and type. */
  public long messageBytesSent() {
    return bytesSent;
  }

  /** Returns the bytes of the messages that arrived, each with its header and type. */
  public long messageBytesReceived() {
    return bytesReceived;
  }

  /** Returns the bytes sent, with framing and resends but without the shared packet headers. */
  public long wireBytesSent() {
    return transport.wireBytesSent(channel);
  }

  /** Returns the bytes received, with framing and resends but without the packet headers. */
  public long wireBytesReceived() {
    return transport.wireBytesReceived(channel);
  }

  /** Returns how often reliable data was sent again. */
  public long resends() {
    return transport.resends(channel);
  }

  /** Returns the share lost, from 0 to 1, of all packets sent with something of this channel. */
  public double loss() {
    return transport.loss(channel);
  }

  /** Returns the number of sends that were back-pressured or too large. */
  public long refusedSends() {
    return refused;
  }

  /** Returns the number of sequenced messages dropped because a later one had arrived. */
  public long staleMessages() {
    return stale;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%s: messages %d out %d in, message bytes %d out %d in, refused %d, stale %d",
        channel,
        messagesSent,
        messagesReceived,
        bytesSent,
        bytesReceived,
        refused,
        stale);
  }
}
