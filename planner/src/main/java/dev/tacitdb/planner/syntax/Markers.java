package dev.tacitdb.planner.syntax;

/**
 * The names of the calls that stand for clauses which Calcite's grammar lacks. No user's name holds
 * a zero character.
 */
public final class Markers {
  /** As the first item of a SELECT, with the keys of DISTINCT ON. */
  public static final String DISTINCT_ON = "\0distinct on";

  /** These three come last in ORDER BY. */
  public static final String LIMIT = "\0limit";

  public static final String LIMIT_WITH_TIES = "\0ties";
  public static final String OFFSET = "\0offset";

  private Markers() {}

  public static boolean isMarker(String function) {
    return function.startsWith("\0");
  }
}
