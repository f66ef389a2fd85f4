package dev.tacitdb.planner.optimize.approve;

import dev.tacitdb.planner.optimize.logical.Dependencies;
import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.planner.optimize.problem.Limits;
import dev.tacitdb.planner.optimize.problem.Partition;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Adjacent joins, taken apart so that they can be put together in another order. Inner joins
 * commute with each other, and with the joins that only test or extend the rows of their left side.
 */
final class Block {
  /**
   * One input, and for a dependent the rest of its join.
   *
   * @param requires the members that must be on its left, besides any that supply its keys
   */
  record Member(
      Node input,
      JoinKind kind,
      List<Node.Key> keys,
      List<Expr> residual,
      @Nullable Column mark,
      long requires) {}

  /** A conjunct, and the members that must have met before it applies. */
  record Condition(Expr conjunct, long members) {}

  private final List<Member> members = new ArrayList<>();
  private final List<Condition> conditions = new ArrayList<>();
  private final Map<Integer, Long> owners = new HashMap<>();
  private final Partition equal = new Partition();
  private final Set<Integer> neverNull = new HashSet<>();
  private final Set<Column> read = new HashSet<>();

  private Block() {}

  /** Whether the node is a join, or a filter that belongs with the joins below it. */
  static boolean beginsAt(Node node) {
    return node instanceof Node.Join
        || (node instanceof Node.Filter filter && commutes(filter.input()));
  }

  static Block gather(Node node) {
    var block = new Block();
    block.takeApart(node, Limits.MAX_MEMBERS);
    return block;
  }

  List<Member> members() {
    return members;
  }

  /** In an order in which each may rely on those before it. */
  List<Condition> conditions() {
    return conditions;
  }

  /** The columns that keys, residuals and conditions read. */
  Set<Column> read() {
    return read;
  }

  List<Problem.Equality> equalities() {
    return equal.sets().stream()
        .map(set -> new Problem.Equality(set, set.stream().noneMatch(neverNull::contains)))
        .toList();
  }

  /** The columns that some join equates, and whose rows are of no use without a partner. */
  Set<Integer> matched() {
    Set<Integer> matched = new HashSet<>();
    equal.sets().forEach(matched::addAll);
    for (Member member : members) {
      member.keys().forEach(key -> matched.add(key.right().index()));
      if (member.kind() == JoinKind.SEMI) {
        member.keys().forEach(key -> matched.add(key.left().index()));
      }
    }
    return matched;
  }

  private long owners(Collection<Column> columns) {
    return ownersOf(columns.stream().map(Column::index).toList());
  }

  private long ownersOf(List<Integer> columns) {
    return columns.stream()
        .mapToLong(column -> Objects.requireNonNull(owners.get(column)))
        .reduce(0, (some, more) -> some | more);
  }

  /** A random test must be drawn for just the pairs that the statement has there. */
  private static boolean commutes(Node node) {
    return node instanceof Node.Join join
        && join.kind() != JoinKind.FULL
        && join.residual().stream().noneMatch(Expr::isRandom);
  }

  /** Adds two members or more, but no more than there is room for, and returns them. */
  private long takeApart(Node node, int room) {
    if (node instanceof Node.Filter filter) {
      long added = takeApart(filter.input(), room);
      // A filter stays above a join only for the sake of its dependent, which was added last.
      filter.conjuncts().forEach(conjunct -> addCondition(conjunct, Long.highestOneBit(added)));
      return added;
    }
    var join = (Node.Join) node;
    join.keys().forEach(key -> read.addAll(List.of(key.left(), key.right())));
    List<Column> leftKeys = join.keys().stream().map(Node.Key::left).toList();
    long left = commutes(join) ? addSide(join.left(), leftKeys, room - 1) : add(join.left());
    if (join.kind() != JoinKind.INNER) {
      return left | addDependent(join, left);
    }
    long right = addSide(join.right(), join.rightKeys(), room - Long.bitCount(left));
    join.keys().forEach(this::addKey);
    join.residual().forEach(conjunct -> addCondition(conjunct, 0));
    return left | right;
  }

  /** A side stays whole if a key comes from one of its dependents, which no equality may hold. */
  private long addSide(Node side, List<Column> keys, int room) {
    boolean opens = commutes(side instanceof Node.Filter filter ? filter.input() : side);
    return opens && room > 1 && keys.stream().allMatch(key -> isOfInnerMember(side, key))
        ? takeApart(side, room)
        : add(side);
  }

  private static boolean isOfInnerMember(Node node, Column column) {
    Node below = node instanceof Node.Filter filter ? filter.input() : node;
    if (commutes(below) && below instanceof Node.Join join) {
      return isOfInnerMember(join.left(), column)
          || (join.kind() == JoinKind.INNER && isOfInnerMember(join.right(), column));
    }
    return node.columns().contains(column);
  }

  private long add(Node input) {
    return add(new Member(input, JoinKind.INNER, List.of(), List.of(), null, 0));
  }

  private long add(Member member) {
    long bit = 1L << members.size();
    members.add(member);
    member.input().columns().forEach(column -> owners.put(column.index(), bit));
    if (member.mark() != null) {
      owners.put(member.mark().index(), bit);
    }
    return bit;
  }

  private long addDependent(Node.Join join, long left) {
    Set<Column> columns = Expressions.columns(join.residual());
    read.addAll(columns);
    columns.removeAll(join.right().columns());
    // Free to go anywhere, an outer product could magnify the count of any member.
    boolean product = join.yieldsRight() && join.keys().isEmpty() && !isOneRow(join.right());
    long requires = product || !commutes(join) ? left : owners(columns);
    return add(
        new Member(join.right(), join.kind(), join.keys(), join.residual(), join.mark(), requires));
  }

  private static boolean isOneRow(Node node) {
    return Dependencies.of(node).isUnique(List.of());
  }

  /** An equality has one column of each member at most, so that every part of it is a join key. */
  private void addKey(Node.Key key) {
    int left = key.left().index();
    int right = key.right().index();
    if (equal.together(left, right)
        || (ownersOf(equal.setOf(left)) & ownersOf(equal.setOf(right))) == 0) {
      equal.merge(left, right);
      if (!key.nullsEqual()) {
        neverNull.add(left);
      }
    } else {
      Operator operator = key.nullsEqual() ? Operator.NOT_DISTINCT : Operator.EQUAL;
      addCondition(Expressions.predicate(operator, key.left(), key.right()), 0);
    }
  }

  /** One that can fault waits for the earlier ones that might guard it, in any order of joins. */
  private void addCondition(Expr conjunct, long after) {
    Set<Column> columns = Expressions.columns(conjunct);
    long waitsFor = owners(columns) | after;
    if (Expressions.canFault(conjunct)) {
      for (Condition earlier : conditions) {
        waitsFor |= earlier.members();
      }
    }
    conditions.add(new Condition(conjunct, waitsFor));
    read.addAll(columns);
  }
}
