package dev.laglab.netcode.replication;

import static dev.laglab.netcode.replication.Things.A;
import static dev.laglab.netcode.replication.Things.AT;
import static dev.laglab.netcode.replication.Things.B;
import static dev.laglab.netcode.replication.Things.FRIEND;
import static dev.laglab.netcode.replication.Things.NAME;
import static dev.laglab.netcode.replication.Things.RISE;
import static dev.laglab.netcode.replication.Things.SECRET;
import static dev.laglab.netcode.replication.Things.TAG;
import static dev.laglab.netcode.replication.Things.THING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laglab.link.LinkSettings;
import dev.laglab.netcode.session.Peer;
import dev.laglab.netcode.testing.Text;
import dev.laglab.netcode.wire.Vec3;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random play on a dreadful link. Run more seeds with -Dlaglab.seeds=1000. */
class ConvergenceTest {
  private static final String[] LINKS = {
    "delay=60ms,jitter=40ms,loss=25%,duplicate=10%,reorder=20%,reorder-delay=300ms",
    "profile=bad,outage=4s+1s,8s+4s",
    "delay=30ms,jitter=10ms,loss=10%,burst=5,duplicate=5%,down-rate=48kbit",
    "delay=20ms,reorder=30%,reorder-delay=3500ms,up-outage=5s+5s",
  };

  private final List<Witness> witnesses = new ArrayList<>();
  private final Map<Game.Player, List<Integer>> heard = new HashMap<>();
  private Random random;
  private Game game;
  private int emitted;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("laglab.seeds", 24));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyClientEndsWithTheServersWorld(int seed) {
    random = new Random(seed);
    game = new Game(LINKS[seed % LINKS.length] + ",seed=" + seed, 1 + seed % 3);
    game.world.useGrid(AT, 25);
    game.world.validate((owner, object, reported) -> random.nextInt(20) > 0);
    game.eachTick = this::play;
    for (int frame = 0; frame < 900; frame++) {
      if (frame % 100 == 0 && frame < 300) {
        connect();
      }
      runWatched(1);
    }
    game.eachTick = () -> {};
    game.players.forEach(player -> player.eachTick = input -> {});
    game.network.setLink(LinkSettings.parse("delay=20ms"));
    runWatched(900);

    for (Game.Player player : game.players) {
      ClientView view = player.view();
      assertThat(describe(player.world.objects()))
          .isEqualTo(describe(game.world.objects().stream().filter(view::sees).toList()));
      game.world.objects().forEach(object -> assertInterest(player, object));
      assertThat(player.world.isComplete()).isTrue();
      List<Integer> events = heard.get(player);
      assertThat(events)
          .isEqualTo(IntStream.range(emitted - events.size(), emitted).boxed().toList());
      assertThat(events).isNotEmpty();
      assertThat(view.backlog()).isZero();
    }
    assertThat(witnesses.stream().mapToInt(witness -> witness.removals).sum()).isGreaterThan(30);
  }

  private void runWatched(int frames) {
    for (int i = 0; i < frames; i++) {
      game.run(1);
      witnesses.forEach(Witness::checkAll);
    }
  }

  private void connect() {
    Game.Player player = game.connect(Things.SCHEMA);
    witnesses.add(new Witness(player.world));
    heard.put(player, new ArrayList<>());
    player.client.on(Text.EVENT, event -> heard.get(player).add(event.number));
    player.eachTick =
        input ->
            player.world.objects().stream()
                .filter(object -> object.isOwned() && random.nextInt(4) == 0)
                .forEach(object -> object.set(AT, place()));
  }

  /** The grid is judged by distance alone: within the radius is seen, and far beyond is not. */
  private void assertInterest(Game.Player player, ServerObject object) {
    ClientView view = player.view();
    boolean parentSeen = object.parent() == null || view.sees(object.parent());
    Look look = player.peer().attachment(Look.class);
    double away = 0;
    if (object.parent() == null && object.type() == THING) {
      Vec3 at = object.get(AT, new Vec3());
      away = Math.max(Math.abs(at.x - look.at.x), Math.abs(at.y - look.at.y));
    }
    boolean own = object.ownerId() == player.client.id();
    if (parentSeen && (own || (away <= 50 && look.test(object)))) {
      assertThat(view.sees(object)).as("%s is seen", object).isTrue();
    } else if (!parentSeen || away > 100 || !look.test(object)) {
      assertThat(view.sees(object)).as("%s is seen", object).isFalse();
    }
  }

  private void play() {
    for (Peer peer : game.server.peers()) {
      if (random.nextInt(40) == 0) {
        Look look = new Look(place(), random.nextBoolean());
        peer.attach(look);
        game.world.view(peer).lookAt(look.at, 50).filter(look);
      }
    }
    game.world.objects().stream()
        .filter(object -> object.id() % 4 == 0)
        .forEach(object -> object.set(RISE, game.ticks.tick()));
    for (int i = 0; i < 6; i++) {
      if (game.world.objects().size() < 5 + random.nextInt(80)) {
        create();
      } else {
        change(any());
      }
    }
  }

  private void create() {
    if (game.world.objects().isEmpty() || random.nextBoolean()) {
      game.world.create(THING).set(AT, place());
    } else {
      game.world.create(random.nextBoolean() ? THING : TAG, any());
    }
  }

  private void change(ServerObject object) {
    int tick = (int) game.ticks.tick();
    switch (random.nextInt(object.type() == THING ? 16 : 10)) {
      case 0, 1 -> object.set(A, tick);
      case 2, 3 -> object.set(B, tick);
      case 4, 5 -> object.set(A, tick).set(B, tick);
      case 6 -> object.set(SECRET, random.nextInt(4) == 0);
      case 7 -> reparent(object, random.nextInt(3) == 0 ? null : any());
      case 8 -> {
        if (random.nextInt(3) == 0) {
          object.remove();
        }
      }
      case 9 -> game.world.emit(Text.of(game.server, Text.EVENT, emitted++, ""));
      case 10, 11 -> object.set(AT, place());
      case 12 -> object.set(AT, place()).teleport();
      case 13 -> object.set(NAME, "né " + tick);
      case 14 -> object.set(FRIEND, any());
      default -> reassign(object);
    }
  }

  private void reparent(ServerObject object, ServerObject parent) {
    for (ServerObject at = parent; at != null; at = at.parent()) {
      if (at == object) {
        // Turns this branch upside down, which is what can leave a client half a cycle.
        if (parent != object) {
          object.setParent(parent.setParent(object.parent()));
        }
        return;
      }
    }
    object.setParent(parent);
  }

  private void reassign(ServerObject object) {
    List<Peer> peers = game.server.peers();
    if (peers.isEmpty() || random.nextInt(3) == 0) {
      object.reclaim();
    } else if (random.nextBoolean()) {
      object.ownBy(peers.get(random.nextInt(peers.size())));
    } else {
      object.predictBy(peers.get(random.nextInt(peers.size())));
    }
  }

  private ServerObject any() {
    return game.world.objects().get(random.nextInt(game.world.objects().size()));
  }

  private Vec3 place() {
    return new Vec3().set(random.nextFloat() * 200, random.nextFloat() * 200, 0);
  }

  private static Map<Long, String> describe(List<? extends WorldObject<?>> objects) {
    Map<Long, String> all = new TreeMap<>();
    for (WorldObject<?> o : objects) {
      List<Object> facts = new ArrayList<>(List.of(o.type(), "" + o.parent(), o.ownerId()));
      facts.addAll(List.of(o.get(A), o.get(B), o.get(RISE), o.get(SECRET)));
      if (o.type() == THING) {
        facts.addAll(List.of(o.get(AT, new Vec3()), o.get(NAME), o.getId(FRIEND)));
      }
      all.put(o.id(), facts.toString());
    }
    return all;
  }

  private record Look(Vec3 at, boolean seesSecrets) implements Predicate<ServerObject> {
    @Override
    public boolean test(ServerObject object) {
      return seesSecrets || !object.get(SECRET);
    }
  }
}
