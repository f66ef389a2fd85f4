package dev.tacitdb.planner.optimize.logical;

import dev.tacitdb.protocol.plan.Expr.Column;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The columns that any reader needs of rows that are made once. A pass over the statement learns of
 * them reader by reader, so it is repeated until they stop growing.
 */
public final class SharedColumns {
  private final Map<Integer, BitSet> places = new HashMap<>();
  private boolean grown;

  /** Notes one reader's needs, and gives those of all the readers so far, by its names for them. */
  public Set<Column> need(int id, List<Column> row, Set<Column> needed) {
    boolean met = places.containsKey(id);
    BitSet all = places.computeIfAbsent(id, unused -> new BitSet());
    for (int place = 0; place < row.size(); place++) {
      if (needed.contains(row.get(place)) && !all.get(place)) {
        all.set(place);
        grown |= met;
      }
    }
    return all.stream().mapToObj(row::get).collect(Collectors.toSet());
  }

  /** Since this was last asked. */
  public boolean haveGrown() {
    boolean answer = grown;
    grown = false;
    return answer;
  }
}
