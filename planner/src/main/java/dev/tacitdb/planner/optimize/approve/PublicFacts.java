package dev.tacitdb.planner.optimize.approve;

import dev.tacitdb.planner.hint.Hint;
import dev.tacitdb.planner.optimize.access.StoredPlanes;
import dev.tacitdb.planner.optimize.access.TableAccess;
import dev.tacitdb.planner.optimize.logical.Dependencies;
import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.planner.optimize.logical.Selectivity;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.planner.optimize.problem.Problem.KeyRole;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Describes an outline to the server, with no names and no constants. */
final class PublicFacts {
  /** A VALUES list or a batch may have another length at each run. */
  private static final int VALUES_SLOTS = 64;

  private static final double UNBOUNDED = 1e9;

  private final Outline outline;
  private final Catalog catalog;
  private final Map<Integer, Problem.Column> columns = new TreeMap<>();

  private final Directives directives;
  private final TableAccesses accesses;

  PublicFacts(Directives directives, TableAccesses accesses, Catalog catalog) {
    this.outline = directives.outline();
    this.directives = directives;
    this.accesses = accesses;
    this.catalog = catalog;
  }

  Problem describe(List<Problem.Size> revealed, List<Integer> manyGroups) {
    List<Problem.Part> parts = outline.positions().map(this::part).toList();
    boolean reusesOrder = !directives.hints().says(Hint.Kind.NO_ORDER_REUSE);
    return new Problem(columns, parts, revealed, manyGroups, outline.mode(), reusesOrder);
  }

  private Problem.Part part(int position) {
    Block block = outline.part(position).block();
    return new Problem.Part(
        block == null ? shape(position) : joins(block, position),
        numbers(outline.part(position).outputs()),
        directives.reveal(Point.after(position)),
        directives.isPlain(position));
  }

  private Problem.Shape shape(int position) {
    Outline.Part part = outline.part(position);
    Node node = part.node();
    if (node instanceof Node.Scan scan) {
      return table(scan, accesses.of(position));
    } else if (node instanceof Node.Source source) {
      return new Problem.Values(source.step() instanceof Step.OneRow ? 1 : VALUES_SLOTS);
    } else if (node instanceof Node.Union) {
      return new Problem.Union(part.inputs());
    }
    int input = part.inputs().get(0);
    if (node instanceof Node.Filter filter) {
      boolean oneRow = Dependencies.of(filter).isUnique(List.of());
      return new Problem.Rowwise(
          input, work(filter.conjuncts()), oneRow ? 0 : Selectivity.of(filter.conjuncts()));
    } else if (node instanceof Node.Extend extend) {
      // The engine computes those in the filter's own pass.
      boolean fromTested =
          outline.node(input) instanceof Node.Filter below
              && below.reads().containsAll(extend.reads());
      return new Problem.Rowwise(
          input,
          fromTested ? planes(extend.computed().keySet()) : work(extend.computed().values()),
          1);
    } else if (node instanceof Node.Shared) {
      return new Problem.Rowwise(input, 0, 1);
    } else if (node instanceof Node.Sort sort) {
      return new Problem.Sort(
          input,
          numbers(sort.keys().stream().map(Node.SortKey::column).toList()),
          sort.keys().stream().noneMatch(Node.SortKey::descending));
    } else if (node instanceof Node.Swept swept) {
      List<Step.SortKey> order = swept.sweep().order();
      return new Problem.Sweep(
          input,
          numbers(swept.named(swept.sweep().partition())),
          numbers(swept.named(order.stream().map(Step.SortKey::column).toList())),
          order.stream().noneMatch(Step.SortKey::descending),
          planes(swept.added()));
    } else if (node instanceof Node.Aggregate aggregate) {
      return new Problem.Group(
          input,
          numbers(aggregate.keys()),
          planes(aggregate.calls().keySet()),
          directives.groupings(position));
    } else if (node instanceof Node.Limit) {
      return new Problem.Limit(input);
    }
    throw new IllegalArgumentException("The search has no shape for " + node.getClass());
  }

  private Problem.Table table(Node.Scan scan, TableAccess access) {
    Catalog.Table table = catalog.table(scan.table().id());
    List<Integer> key = table.storageKey();
    for (int i = 0; i < scan.outputs().size(); i++) {
      int ordinal = scan.ordinals().get(i);
      Column column = scan.outputs().get(i);
      KeyRole role =
          !key.contains(ordinal) ? KeyRole.NONE : key.size() == 1 ? KeyRole.WHOLE : KeyRole.PART;
      int planes = StoredPlanes.of(table, ordinal);
      columns.put(column.index(), new Problem.Column(planes, (double) table.slots(), role));
    }
    List<Column> order =
        key.stream()
            .takeWhile(scan.ordinals()::contains)
            .map(ordinal -> scan.outputs().get(scan.ordinals().indexOf(ordinal)))
            .toList();
    return new Problem.Table(
        table.slots(),
        numbers(order),
        StoredPlanes.ofRow(table),
        access.describe(),
        access.scans());
  }

  private Problem.Joins joins(Block block, int position) {
    List<Integer> inputs = outline.part(position).inputs();
    List<Problem.Equality> equalities = block.equalities();
    Set<Integer> equated =
        Set.copyOf(equalities.stream().flatMap(equality -> equality.columns().stream()).toList());
    List<Problem.Member> members = new ArrayList<>();
    for (int m = 0; m < inputs.size(); m++) {
      members.add(
          member(
              block.members().get(m),
              inputs.get(m),
              equated,
              accesses.probes(inputs.get(m), block)));
    }
    List<Problem.Condition> conditions =
        block.conditions().stream()
            .map(one -> condition(one.members(), List.of(one.conjunct())))
            .toList();
    return new Problem.Joins(
        members, equalities, conditions, directives.usualRule(), directives.rules(position));
  }

  private Problem.Member member(
      Block.Member member, int input, Set<Integer> equated, Problem.Probes probes) {
    List<Column> yielded = new ArrayList<>(outline.parts().get(input).outputs());
    List<Column> joined = new ArrayList<>(yielded);
    joined.removeIf(column -> !equated.contains(column.index()));
    member.keys().stream().map(Node.Key::right).distinct().forEach(joined::add);
    if (member.mark() != null) {
      yielded.add(member.mark());
    }
    return new Problem.Member(
        input,
        member.kind(),
        numbers(yielded),
        uniqueKeys(Dependencies.of(member.input()), joined).stream().map(this::numbers).toList(),
        member.keys().stream()
            .map(
                key ->
                    new Problem.JoinKey(key.left().index(), key.right().index(), key.nullsEqual()))
            .toList(),
        condition(member.requires(), member.residual()),
        probes,
        directives.isPlain(input));
  }

  /** One minimal key among the columns, and every other that is a single column. */
  private static List<List<Column>> uniqueKeys(Dependencies dependencies, List<Column> columns) {
    if (!dependencies.isUnique(columns)) {
      return List.of();
    }
    List<List<Column>> keys = new ArrayList<>();
    List<Column> minimal = columns;
    for (Column column : columns) {
      List<Column> others = minimal.stream().filter(other -> !other.equals(column)).toList();
      minimal = dependencies.isUnique(others) ? others : minimal;
      if (dependencies.isUnique(List.of(column))) {
        keys.add(List.of(column));
      }
    }
    keys.add(minimal);
    return keys.stream().distinct().toList();
  }

  private Problem.Condition condition(long members, List<Expr> conjuncts) {
    return new Problem.Condition(
        members, numbers(Expressions.columns(conjuncts)), Selectivity.of(conjuncts));
  }

  /** The planes that evaluating the expressions touches. */
  private int work(Collection<Expr> exprs) {
    return Widths.work(exprs, column -> planes(List.of(column)));
  }

  private int planes(Collection<Column> some) {
    return numbers(some).stream()
        .mapToInt(number -> Objects.requireNonNull(columns.get(number)).planes())
        .sum();
  }

  /** The columns' numbers. Those that no table described are described here. */
  private List<Integer> numbers(Collection<Column> some) {
    for (Column column : some) {
      int planes = Widths.of(column.type());
      columns.putIfAbsent(column.index(), new Problem.Column(planes, UNBOUNDED, KeyRole.NONE));
    }
    return some.stream().map(Column::index).toList();
  }
}
