package dev.laglab.link.internal.settings;

/** Named settings. */
public record Profile(String name, Source source) {
  /** Returns the values for one direction, those of the profile it starts from included. */
  Values values(Key.Scope direction) {
    Profile base = source.profile();
    return (base == null ? Values.EMPTY : base.values(direction)).under(source.values(direction));
  }
}
