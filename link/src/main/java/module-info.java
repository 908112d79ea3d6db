import org.jspecify.annotations.NullMarked;

/** The link model: what a degraded network does to datagrams, without sockets, threads or clock. */
@NullMarked
module dev.laglab.link {
  requires static org.jspecify;

  exports dev.laglab.link;
}
