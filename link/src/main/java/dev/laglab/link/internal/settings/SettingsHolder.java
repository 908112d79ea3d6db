package dev.laglab.link.internal.settings;

/**
 * The base of the public {@code LinkSettings}: it lets LagLab's modules, not users, look inside.
 */
public abstract class SettingsHolder {
  final Settings settings;

  protected SettingsHolder(Settings settings) {
    this.settings = settings;
  }

  /** Returns a holder of the same kind for other settings. */
  protected abstract SettingsHolder holding(Settings other);
}
