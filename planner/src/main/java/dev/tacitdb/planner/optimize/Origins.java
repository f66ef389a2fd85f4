package dev.tacitdb.planner.optimize;

import java.util.List;
import java.util.Map;

/**
 * What a logical plan's steps do not say of the statement that they came from.
 *
 * @param aliases by the positions of scans. A scan without one goes by its table's name
 * @param secrets by parameter. One secret gives a parameter for each type that it meets
 * @param sensitive whether the plan's constants or rows may meet an oblivious table outside it, so
 *     that none of its steps may be plain
 */
public record Origins(Map<Integer, String> aliases, List<Integer> secrets, boolean sensitive) {
  /** For a plan in which each parameter is a secret of its own. */
  public static final Origins NONE = new Origins(Map.of(), List.of(), false);

  int secretOf(int parameter) {
    return parameter < secrets.size() ? secrets.get(parameter) : ~parameter;
  }
}
