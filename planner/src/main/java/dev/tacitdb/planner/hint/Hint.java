package dev.tacitdb.planner.hint;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.util.List;

/**
 * One hint, as it was written. docs/reference/explain.md describes each.
 *
 * @param tables none if it is to apply wherever it can
 * @param after the operators to pass on the way up from those tables
 * @param index that of an IndexScan, or empty
 * @param joins those that a Leading asks for
 */
public record Hint(
    Kind kind,
    List<String> tables,
    List<Stage> after,
    String index,
    List<Join> joins,
    String text) {

  /** The question that a hint answers. Two answers for one place contradict each other. */
  public enum Topic {
    PATH,
    SELECT,
    REVEAL,
    JOIN_ORDER,
    JOIN_METHOD,
    GROUPING,
    FUSION,
    ORDER_REUSE,
    PLAIN
  }

  public enum Kind {
    SEQ_SCAN(Topic.PATH),
    INDEX_SCAN(Topic.PATH),
    CONTINUOUS_SCAN(Topic.PATH),
    SMALL_SELECT(Topic.SELECT),
    LARGE_SELECT(Topic.SELECT),
    ROUTING_SELECT(Topic.SELECT),
    HASH_SELECT(Topic.SELECT),
    NAIVE_SELECT(Topic.SELECT),
    REVEAL(Topic.REVEAL),
    NO_REVEAL(Topic.REVEAL),
    LEADING(Topic.JOIN_ORDER),
    NEST_LOOP(Topic.JOIN_METHOD),
    MERGE_JOIN(Topic.JOIN_METHOD),
    SORT_GROUP(Topic.GROUPING),
    FEW_GROUPS(Topic.GROUPING),
    FUSED_AGGREGATE(Topic.FUSION),
    NO_FUSED_AGGREGATE(Topic.FUSION),
    ORDER_REUSE(Topic.ORDER_REUSE),
    NO_ORDER_REUSE(Topic.ORDER_REUSE),
    PLAIN(Topic.PLAIN),
    NO_PLAIN(Topic.PLAIN);

    private final Topic topic;

    Kind(Topic topic) {
      this.topic = topic;
    }

    public Topic topic() {
      return topic;
    }
  }

  public enum Stage {
    GROUP,
    LIMIT,
    UNION
  }

  /** Unless it is sided, either set of tables may be on the left. */
  public record Join(List<String> left, List<String> right, boolean sided) {}

  public boolean isNamed() {
    return !tables.isEmpty();
  }

  public Hint as(Kind other) {
    return new Hint(other, tables, after, index, joins, text);
  }

  public Refusal cannotBeObeyed(String reason) {
    return refusal(SqlState.FEATURE_NOT_SUPPORTED, "cannot be obeyed: " + reason);
  }

  public Refusal contradicts(Hint other) {
    return refusal(SqlState.SYNTAX_ERROR, "contradicts " + other.text);
  }

  public Refusal refusal(SqlState state, String predicate) {
    return new Refusal(state, "The hint " + text + " " + predicate);
  }
}
