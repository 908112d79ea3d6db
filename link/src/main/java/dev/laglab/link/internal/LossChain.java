package dev.laglab.link.internal;

import dev.laglab.link.internal.settings.LossModel;

/** The state of one link's random loss. */
final class LossChain {
  private boolean bad;

  /**
   * Moves on to datagram {@code n} and tells whether it is lost. It is called for every datagram
   * offered, so that the answer never depends on what the clock did to earlier ones.
   */
  boolean loses(LossModel model, Dice dice, long n) {
    if (n == 1 || model.toBad() == 0) {
      // Starting in the long-run mix of states gives short sessions the right loss too.
      bad = dice.hits(model.shareBad(), Dice.LOSS_STATE, n);
    } else if (dice.hits(bad ? model.toGood() : model.toBad(), Dice.LOSS_STATE, n)) {
      bad = !bad;
    }
    return dice.hits(bad ? model.lossWhenBad() : model.lossWhenGood(), Dice.LOSS, n);
  }
}
