package dev.tacitdb.planner.optimize.problem;

import dev.tacitdb.planner.optimize.problem.Problem.Condition;
import dev.tacitdb.planner.optimize.problem.Problem.Equality;
import dev.tacitdb.planner.optimize.problem.Problem.JoinKey;
import dev.tacitdb.planner.optimize.problem.Problem.Member;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Which sets of members may be joined, and what that join is. The server searches with these rules,
 * and the driver applies them again to its own facts.
 */
public final class JoinGraph {
  /**
   * The join of two sets of members.
   *
   * @param lookup whether it keeps the left side's slots, and so reveals nothing
   * @param conditions the positions of those that apply here first
   */
  public record Edge(
      JoinKind kind,
      List<JoinKey> keys,
      boolean rightUnique,
      boolean lookup,
      List<Integer> conditions) {}

  private final int part;
  private final Problem.Joins joins;
  private final List<Integer> outputs;
  private final Map<Integer, Long> owners = new HashMap<>();
  private final Map<Integer, List<Integer>> equals = new HashMap<>();

  /** For each member, those that share an equality or a condition with it. */
  private final long[] neighbours;

  public JoinGraph(int part, Problem.Joins joins, List<Integer> outputs) {
    this.part = part;
    this.joins = joins;
    this.outputs = outputs;
    this.neighbours = new long[size()];
    for (int m = 0; m < size(); m++) {
      for (int column : member(m).columns()) {
        owners.put(column, 1L << m);
      }
    }
    for (Equality equality : joins.equalities()) {
      equality.columns().forEach(column -> equals.put(column, equality.columns()));
      link(owners(equality.columns()));
    }
    joins.conditions().forEach(condition -> link(condition.members()));
    for (int m = 0; m < size(); m++) {
      long keyOwners = owners(member(m).keys().stream().map(JoinKey::left).toList());
      link(1L << m | keyOwners | member(m).residual().members());
    }
  }

  private void link(long members) {
    positions(members).forEach(m -> neighbours[m] |= members);
  }

  public static IntStream positions(long members) {
    return IntStream.range(0, Long.SIZE - Long.numberOfLeadingZeros(members))
        .filter(m -> (members >> m & 1) != 0);
  }

  public static boolean contains(long members, long some) {
    return (some & ~members) == 0;
  }

  public Problem.Joins joins() {
    return joins;
  }

  public int size() {
    return joins.members().size();
  }

  public long all() {
    return -1L >>> (Long.SIZE - size());
  }

  private Member member(int position) {
    return joins.members().get(position);
  }

  /** The first of the members. */
  public Member first(long members) {
    return member(Long.numberOfTrailingZeros(members));
  }

  /** Where the members have been joined. */
  public Point point(long members) {
    if (Long.bitCount(members) == 1) {
      return Point.after(first(members).input());
    }
    return members == all() ? Point.after(part) : new Point(part, members);
  }

  /** The members that the columns come from. */
  long owners(Collection<Integer> columns) {
    long members = 0;
    for (int column : columns) {
      members |= owner(column);
    }
    return members;
  }

  private long owner(int column) {
    return Objects.requireNonNull(owners.get(column), "a column has no member");
  }

  /** Stands for all the columns that are equal to this one. */
  public int representative(int column) {
    return equalTo(column).get(0);
  }

  List<Integer> equalTo(int column) {
    return equals.getOrDefault(column, List.of(column));
  }

  private Optional<Integer> findEqual(int column, long members) {
    return equalTo(column).stream().filter(other -> contains(members, owner(other))).findFirst();
  }

  /** The columns of the joined members that later joins or the result need. */
  public List<Integer> needed(long members) {
    Set<Integer> needed = new TreeSet<>(outputs);
    for (Condition condition : joins.conditions()) {
      if (!contains(members, condition.members())) {
        needed.addAll(condition.columns());
      }
    }
    for (Equality equality : joins.equalities()) {
      if (!contains(members, owners(equality.columns()))) {
        needed.addAll(equality.columns());
      }
    }
    for (int m : positions(all() & ~members).toArray()) {
      needed.addAll(member(m).residual().columns());
      member(m).keys().forEach(key -> needed.addAll(equalTo(key.left())));
    }
    return needed.stream().filter(column -> contains(members, owner(column))).toList();
  }

  /** The join of two disjoint sets, each joined by these rules already; empty if not allowed. */
  public Optional<Edge> edge(long left, long right) {
    if (isDependent(left)) {
      return Optional.empty();
    }
    return (isDependent(right) ? dependentEdge(left, right) : innerEdge(left, right))
        .filter(edge -> keepsRules(left, right) && probesAsRequired(left, right, edge));
  }

  /** Whether some tree joins all the members. No join that is allowed stands in another's way. */
  public boolean hasTree() {
    List<Long> trees = new ArrayList<>();
    positions(all()).forEach(m -> addTree(1L << m, trees));
    return trees.size() == 1;
  }

  private void addTree(long tree, List<Long> trees) {
    for (long other : trees) {
      if (edge(other, tree).isPresent() || edge(tree, other).isPresent()) {
        trees.remove(Long.valueOf(other));
        addTree(tree | other, trees);
        return;
      }
    }
    trees.add(tree);
  }

  private boolean keepsRules(long left, long right) {
    long joined = left | right;
    for (Map.Entry<Long, Problem.Rule> rule : joins.rules().entrySet()) {
      long set = rule.getKey();
      boolean splits = (set & joined) != 0 && !contains(left, set) && !contains(right, set);
      if (rule.getValue().required() && splits && !contains(set, joined)) {
        return false;
      }
    }
    return joins.rule(joined).left() == 0 || joins.rule(joined).left() == left;
  }

  private boolean probesAsRequired(long left, long right, Edge edge) {
    return mustProbe(left)
        ? !mustProbe(right) && mayProbe(left, right, edge)
        : !mustProbe(right) || mayProbe(right, left, edge);
  }

  public boolean mustProbe(long side) {
    return Long.bitCount(side) == 1 && first(side).probes().required();
  }

  /**
   * Whether one side may be read for only the rows that have a partner. A left row without one
   * matters to all but an inner and a semi join. Nothing that is known of an oblivious table is
   * looked for in a table that is read plainly.
   */
  public boolean mayNarrow(long side, long other, Edge edge) {
    boolean dropsUnmatched =
        switch (edge.kind()) {
          case INNER, SEMI -> true;
          case LEFT, ANTI, MARK -> isDependent(side);
          case FULL -> false;
        };
    return Long.bitCount(side) == 1 && dropsUnmatched && (!isPlain(side) || isPlain(other));
  }

  public boolean mayProbe(long side, long other, Edge edge) {
    if (!mayNarrow(side, other, edge)) {
      return false;
    }
    List<Integer> equated =
        edge.keys().stream()
            .filter(key -> !key.nullsEqual())
            .map(key -> contains(side, owner(key.right())) ? key.right() : key.left())
            .toList();
    return first(side).probes().keys().stream().anyMatch(equated::containsAll);
  }

  public boolean isPlain(long members) {
    return positions(members).allMatch(m -> member(m).plain());
  }

  public boolean isDependent(long members) {
    return Long.bitCount(members) == 1 && first(members).dependent();
  }

  private Optional<Edge> dependentEdge(long left, long right) {
    Member member = first(right);
    List<JoinKey> keys = new ArrayList<>();
    for (JoinKey key : member.keys()) {
      findEqual(key.left(), left)
          .ifPresent(column -> keys.add(new JoinKey(column, key.right(), key.nullsEqual())));
    }
    if (keys.size() < member.keys().size() || !contains(left, member.residual().members())) {
      return Optional.empty();
    }
    return Optional.of(
        new Edge(
            member.kind(), keys, hasUniqueKeys(member), isLookup(member), conditions(left, right)));
  }

  private static boolean hasUniqueKeys(Member dependent) {
    List<Integer> columns = dependent.keys().stream().map(JoinKey::right).toList();
    return dependent.uniqueKeys().stream().anyMatch(columns::containsAll);
  }

  private static boolean isLookup(Member dependent) {
    return switch (dependent.kind()) {
      case FULL -> false;
      case INNER, LEFT -> hasUniqueKeys(dependent);
      case SEMI, ANTI, MARK ->
          hasUniqueKeys(dependent)
              || dependent.keys().isEmpty()
              || dependent.residual().columns().isEmpty();
    };
  }

  /**
   * Two kinds of join would reveal more than the statement needs, and are refused. A needless
   * product multiplies a small count until rounding no longer hides it. Listing the pairs where the
   * mirrored join is a lookup counts them before the other conditions.
   */
  private Optional<Edge> innerEdge(long left, long right) {
    if ((neighbours(left) & right) == 0
        && !(contains(left, neighbours(left)) && contains(right, neighbours(right)))) {
      return Optional.empty();
    }
    List<JoinKey> keys = new ArrayList<>();
    for (Equality equality : joins.equalities()) {
      int any = equality.columns().get(0);
      Optional<Integer> onLeft = findEqual(any, left);
      Optional<Integer> onRight = findEqual(any, right);
      if (onLeft.isPresent() && onRight.isPresent()) {
        keys.add(new JoinKey(onLeft.get(), onRight.get(), equality.nullsEqual()));
      }
    }
    boolean unique = isUnique(right, keys);
    if (!unique && isUnique(left, keys)) {
      return Optional.empty();
    }
    return Optional.of(new Edge(JoinKind.INNER, keys, unique, unique, conditions(left, right)));
  }

  private long neighbours(long members) {
    long found = 0;
    for (long rest = members; rest != 0; rest &= rest - 1) {
      found |= neighbours[Long.numberOfTrailingZeros(rest)];
    }
    return found;
  }

  private List<Integer> conditions(long left, long right) {
    List<Integer> found = new ArrayList<>();
    for (int c = 0; c < joins.conditions().size(); c++) {
      long members = joins.conditions().get(c).members();
      if (contains(left | right, members)
          && !contains(left, members)
          && (isDependent(right) || !contains(right, members))) {
        found.add(c);
      }
    }
    return found;
  }

  /** Whether the keys fix one row of each member in turn, and with it that row's other columns. */
  private boolean isUnique(long members, List<JoinKey> keys) {
    Set<Integer> fixed = new HashSet<>();
    keys.forEach(key -> fixed.add(representative(key.left())));
    List<Member> open = new ArrayList<>(positions(members).mapToObj(this::member).toList());
    while (!open.isEmpty()) {
      List<Member> found = open.stream().filter(member -> isFixed(member, fixed)).toList();
      if (found.isEmpty()) {
        return false;
      }
      found.stream()
          .filter(member -> !member.dependent())
          .forEach(member -> member.columns().forEach(c -> fixed.add(representative(c))));
      open.removeAll(found);
    }
    return true;
  }

  private boolean isFixed(Member member, Set<Integer> fixed) {
    return switch (member.kind()) {
      case INNER ->
          member.uniqueKeys().stream()
              .anyMatch(key -> key.stream().map(this::representative).allMatch(fixed::contains));
      case LEFT, FULL -> isLookup(member);
      case SEMI, ANTI, MARK -> true;
    };
  }
}
