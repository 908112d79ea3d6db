package dev.laglab.examples.demo;

import dev.laglab.link.LinkSettings;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/** Reads the demo's link: {@code gate}, overridden by the environment and then by flags. */
final class LinkArguments {
  private LinkArguments() {}

  /** Returns settings that have a seed. */
  static LinkSettings read(
      List<String> words, Map<String, String> environment, Consumer<String> warnings) {
    LinkSettings inherited = LinkSettings.profile("gate").withEnvironment(environment, warnings);
    LinkSettings.Builder flags = inherited.toBuilder();
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      if (!word.startsWith("--")) {
        throw new Usage("'" + word + "' is neither a flag nor a command; try --help");
      }
      String[] pair = word.substring(2).split("=", 2);
      if (pair.length == 1 && !rest.hasNext()) {
        throw new Usage(word + " is not a flag of the demo, or lacks its value; try --help");
      }
      flags.set(pair[0], pair.length == 2 ? pair[1] : rest.next());
    }
    LinkSettings link = flags.build();
    link.notes().stream().filter(note -> !inherited.notes().contains(note)).forEach(warnings);
    return link.seed().isPresent()
        ? link
        : link.toBuilder().seed(ThreadLocalRandom.current().nextInt(1_000_000)).build();
  }
}
