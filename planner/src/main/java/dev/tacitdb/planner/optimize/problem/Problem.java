package dev.tacitdb.planner.optimize.problem;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import dev.tacitdb.protocol.plan.Step.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A request for a search. It holds only what the host may learn, and names columns by number.
 *
 * @param parts each after its inputs, which it names by position. The last gives the result
 * @param revealed the largest size that earlier runs showed at each of some points
 * @param manyGroups the groupings in which an earlier run showed over 64 groups
 * @param reusesOrder whether operators may skip the sorts that an input's order makes needless
 */
public record Problem(
    Map<Integer, Column> columns,
    List<Part> parts,
    List<Size> revealed,
    List<Integer> manyGroups,
    Mode mode,
    boolean reusesOrder) {
  /** The slots of a FEW grouping, and the least size that is ever revealed. */
  public static final int FEW_SLOTS = 64;

  public Column column(int number) {
    return Objects.requireNonNull(columns.get(number), "a column is not described");
  }

  public int planes(List<Integer> numbers) {
    return numbers.stream().mapToInt(number -> column(number).planes()).sum();
  }

  /**
   * One column.
   *
   * @param bound on its distinct values
   */
  public record Column(int planes, double bound, KeyRole role) {}

  /** What a column is to its table's key. */
  public enum KeyRole {
    NONE,
    PART,
    WHOLE
  }

  public record Size(Point point, long rows) {}

  /**
   * One operator, the columns that are needed of it, and whether its size may be shown.
   *
   * @param plain whether it is above no oblivious table, and may run an ordinary operator
   */
  public record Part(Shape shape, List<Integer> outputs, Reveal reveal, boolean plain) {}

  public enum Reveal {
    FORBIDDEN,
    PERMITTED,
    REQUIRED
  }

  /** What an operator does, as far as its cost depends on that. */
  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "shape")
  @JsonSubTypes({
    @JsonSubTypes.Type(Table.class),
    @JsonSubTypes.Type(Values.class),
    @JsonSubTypes.Type(Rowwise.class),
    @JsonSubTypes.Type(Sort.class),
    @JsonSubTypes.Type(Limit.class),
    @JsonSubTypes.Type(Group.class),
    @JsonSubTypes.Type(Sweep.class),
    @JsonSubTypes.Type(Union.class),
    @JsonSubTypes.Type(Joins.class)
  })
  public sealed interface Shape {
    List<Integer> inputs();
  }

  /** A shape with one input. */
  public sealed interface Unary extends Shape {
    int input();

    @Override
    default List<Integer> inputs() {
      return List.of(input());
    }
  }

  /** Rows that come with the statement, whose number may differ at each run. */
  public record Values(long slots) implements Shape {
    @Override
    public List<Integer> inputs() {
      return List.of();
    }
  }

  /**
   * A way to read only the rows that a table's own filter may pass.
   *
   * @param keys how many it probes, or 0 for a range
   * @param selectivity of a range that is wider than the filter; else 0
   * @param likelyShort whether ranges of its shape tend to hold few rows
   */
  public record Access(
      List<Path> paths, int keys, int keyPlanes, double selectivity, boolean likelyShort) {}

  /**
   * A stored table.
   *
   * @param rowPlanes of all its columns, which an index holds
   * @param scans whether it may be read by none of the accesses
   */
  public record Table(
      long slots, List<Integer> order, int rowPlanes, List<Access> accesses, boolean scans)
      implements Shape {
    @Override
    public List<Integer> inputs() {
      return List.of();
    }
  }

  /**
   * A filter, or the computing of columns.
   *
   * @param work the planes that it touches in each slot
   * @param selectivity the share of rows that a condition of its shape tends to keep
   */
  public record Rowwise(int input, int work, double selectivity) implements Unary {}

  public record Sort(int input, List<Integer> keys, boolean ascending) implements Unary {}

  public record Limit(int input) implements Unary {}

  /**
   * A grouping.
   *
   * @param valuePlanes of all the aggregates
   * @param methods those on offer, of which the first needs no choice
   */
  public record Group(int input, List<Integer> keys, int valuePlanes, List<Step.Grouping> methods)
      implements Unary {}

  public record Sweep(
      int input, List<Integer> partition, List<Integer> order, boolean ascending, int valuePlanes)
      implements Unary {}

  public record Union(List<Integer> inputs) implements Shape {}

  /**
   * Joins that may run in any order that {@link JoinGraph} allows. A set of members is a mask, with
   * a bit for each position.
   *
   * @param conditions each applies as soon as its members have met
   * @param rules for the sets of members that hints name
   */
  public record Joins(
      List<Member> members,
      List<Equality> equalities,
      List<Condition> conditions,
      Rule usual,
      Map<Long, Rule> rules)
      implements Shape {
    public Rule rule(long joined) {
      return rules.getOrDefault(joined, usual);
    }

    @Override
    public List<Integer> inputs() {
      return members.stream().map(Member::input).toList();
    }
  }

  /**
   * What the mode and the hints say of the join that completes a set of members.
   *
   * @param required whether the plan must have that join
   * @param left the members that must be on its left, or 0 for any
   */
  public record Rule(boolean required, long left, Reveal reveal, Step.Lookup lookup) {}

  /**
   * How a member that is one table may be read for just the rows that have a partner.
   *
   * @param keys sets of its columns, all of one of which the join must equate
   */
  public record Probes(List<List<Integer>> keys, boolean required) {
    public static final Probes NONE = new Probes(List.of(), false);
  }

  /**
   * One input of some joins. Unless its kind is INNER it is a <em>dependent</em>: it can only be
   * the right side of a join of that kind, with the keys and the residual given here.
   *
   * @param columns those that it adds to the row
   * @param uniqueKeys sets of its columns on which no two of its rows agree
   * @param residual its members are those that the left side must have
   */
  public record Member(
      int input,
      JoinKind kind,
      List<Integer> columns,
      List<List<Integer>> uniqueKeys,
      List<JoinKey> keys,
      Condition residual,
      Probes probes,
      boolean plain) {
    public boolean dependent() {
      return kind != JoinKind.INNER;
    }
  }

  public record JoinKey(int left, int right, boolean nullsEqual) {}

  /** Columns of different INNER members that are all equal. */
  public record Equality(List<Integer> columns, boolean nullsEqual) {}

  /** A predicate. One that reads no columns is TRUE. */
  public record Condition(long members, List<Integer> columns, double selectivity) {}
}
