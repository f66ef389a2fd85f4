package dev.tacitdb.planner.optimize.access;

import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.Path;
import dev.tacitdb.protocol.plan.StepInputs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A table that is one side of a join, and of which only the rows that have a partner matter.
 *
 * @param other the other side's step
 * @param links the join's keys that no NULL satisfies
 */
record JoinSide(TableRows rows, int other, List<Link> links) {
  /** A column of the table, and the position of the other side's that it equals. */
  record Link(int ordinal, int position, KnownColumns.Known known) {}

  /** The keys have the other side on their left. */
  static JoinSide of(TableRows rows, int other, List<Step.JoinKey> keys, KnownColumns columns) {
    return new JoinSide(
        rows,
        other,
        keys.stream()
            .filter(key -> !key.nullsEqual())
            .map(
                key ->
                    new Link(
                        rows.ordinals().get(key.right()),
                        key.left(),
                        columns.at(other, key.left())))
            .toList());
  }

  /** One probe for each slot of the other side. The table's filter may fix part of the key. */
  Optional<Step.TableRead> probe(Key key, List<Path> paths, Draft draft) {
    List<Restriction> own = rows.restrictions();
    List<Expr> values =
        key.columns().stream().flatMap(column -> value(column, own).stream()).toList();
    if (!key.unique() || values.size() < key.columns().size()) {
      return Optional.empty();
    }
    boolean stored = values.stream().allMatch(Expr.Column.class::isInstance);
    List<Integer> positions =
        stored
            ? values.stream().map(value -> ((Expr.Column) value).index()).toList()
            : IntStream.range(0, values.size()).boxed().toList();
    int input = stored ? other : draft.add(new Step.Project(other, values));
    return Optional.of(
        new Step.Probe(
            input, positions, rows.table().id(), rows.scan().columns(), key.columns(), paths));
  }

  private Optional<Expr> value(int ordinal, List<Restriction> own) {
    return links.stream()
        .filter(link -> link.ordinal == ordinal)
        .<Expr>map(link -> new Expr.Column(link.position, link.known.type()))
        .findFirst()
        .or(() -> Restriction.find(own, ordinal, Restriction.Side.EQUAL).map(Restriction::value));
  }

  /** In {@code a.id = b.a AND a.id = ?}, the rows of b are those with {@code b.a = ?}. */
  Optional<KeyRange> range(List<Key> keys) {
    List<Restriction> own = rows.restrictions();
    List<Restriction> all = new ArrayList<>(own);
    links.forEach(link -> link.known.fixed().ifPresent(fixed -> all.add(fixed.on(link.ordinal))));
    return KeyRange.all(rows.table(), keys, all).stream()
        .findFirst()
        .filter(range -> !own.containsAll(range.equalities()));
  }

  /**
   * The same steps over another read of the table, but for compactions. Those would count the rows
   * that pass the filter <em>and</em> were read, which no plan without the index reveals.
   */
  int addOver(Step.TableRead read, Draft draft) {
    int last = draft.add(read);
    for (Step step : rows.above()) {
      int input = last;
      last =
          step instanceof Step.Compact ? input : draft.add(StepInputs.map(step, unused -> input));
    }
    return last;
  }
}
