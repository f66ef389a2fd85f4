package dev.tacitdb.planner.optimize.access;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Step.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * How the mode and the hints let one table be read.
 *
 * @param forced the only path, if a hint names one
 * @param index the name of the only key, or empty
 * @param ranges whether a range may be read with no limit
 * @param narrows whether a join or a limit above may narrow it, so that its rows go uncounted
 * @param plain whether ordinary operators read it
 */
public record AccessTerms(
    Catalog.Table table,
    Optional<Path> forced,
    String index,
    Ranges ranges,
    boolean narrows,
    boolean plain) {

  /** What may be shown of a range's size. */
  public enum Ranges {
    NONE,
    /** Nothing, so its rows must be those of a padded result. */
    BOUNDED,
    REVEALED
  }

  public static boolean hasIndex(Catalog.Table table, String name) {
    return Key.of(table).stream().anyMatch(key -> key.name().equals(name));
  }

  /** The keys whose indexes may be used. */
  List<Key> indexes() {
    return keys().stream().filter(key -> paths(key).contains(Path.INDEX)).toList();
  }

  /** The keys that offer some path besides a scan. */
  List<Key> keys() {
    return Key.of(table).stream()
        .filter(key -> index.isEmpty() || key.name().equals(index))
        .filter(key -> paths(key).stream().anyMatch(path -> path != Path.SCAN))
        .toList();
  }

  /** For a probe. */
  List<Path> indexPaths() {
    return forced.map(List::of).orElse(Path.INDEX_OR_SCAN);
  }

  /** For a range of the key. */
  List<Path> paths(Key key) {
    return Arrays.stream(Path.values())
        .filter(path -> forced.orElse(path) == path && suits(path, key))
        .toList();
  }

  private boolean suits(Path path, Key key) {
    return switch (path) {
      case INDEX -> table.storage() != Catalog.Storage.LINEAR;
      case CONTINUOUS -> key.columns().equals(table.primaryKey()) && !plain;
      case SCAN -> true;
    };
  }
}
