package dev.laglab.examples.demo;

import dev.laglab.link.LinkSettings;
import dev.laglab.netcode.simulation.VirtualNetwork;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Runs everyone on one thread in virtual time, each at the moments that it asks for. */
final class VirtualRun {
  private record Turn(long dueNs, int order, Actor actor) {}

  private VirtualRun() {}

  static List<Result> play(LinkSettings link, List<Plan> plans) {
    VirtualNetwork network = new VirtualNetwork(link);
    PriorityQueue<Turn> turns =
        new PriorityQueue<>(Comparator.comparingLong(Turn::dueNs).thenComparingInt(Turn::order));
    turns.add(new Turn(0, 0, new DemoServer(network.listen(), network.seed())));
    List<DemoClient> clients = new ArrayList<>();
    for (Plan plan : plans) {
      DemoClient client = new DemoClient(network.connect(), plan, line -> {});
      clients.add(client);
      turns.add(new Turn(0, clients.size(), client));
    }
    while (turns.size() > 1) {
      Turn turn = turns.remove();
      network.advance(Math.max(0, turn.dueNs() - network.nowNs()));
      long nextNs = turn.actor().frame();
      turn.actor().session().flush();
      if (turn.actor() instanceof DemoClient client && client.isDone()) {
        client.session().close();
      } else {
        turns.add(new Turn(nextNs, turn.order(), turn.actor()));
      }
    }
    return clients.stream().map(DemoClient::result).toList();
  }
}
