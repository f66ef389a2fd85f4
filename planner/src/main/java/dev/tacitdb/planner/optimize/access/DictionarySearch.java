package dev.tacitdb.planner.optimize.access;

import dev.tacitdb.planner.optimize.access.Restriction.Side;
import dev.tacitdb.planner.optimize.logical.Conjuncts;
import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.protocol.Encoding;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plan.Step.End;
import dev.tacitdb.protocol.plan.Step.Sought;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a table's filter lets the dictionary of one encoded column be searched for. */
record DictionarySearch(int column, Sought sought, End lower, End upper, List<Expr> values) {
  /** The one that is likely to find the fewest rows, and of those the quickest. */
  static Optional<DictionarySearch> of(TableRows rows) {
    return rows.scan().columns().stream()
        .filter(column -> rows.table().encodingAt(column).isPresent())
        .flatMap(column -> all(rows, column))
        .min(
            Comparator.comparingInt(DictionarySearch::breadth)
                .thenComparing(
                    search ->
                        rows.table().encodingAt(search.column).orElseThrow().order()
                            == Encoding.Order.UNSORTED));
  }

  Step.TableRead read(Step.Scan scan, Draft draft) {
    return new Step.Search(
        draft.addRow(values), scan.table(), scan.columns(), column, sought, lower, upper);
  }

  private int breadth() {
    return switch (sought) {
      case ANY_OF -> values.size() == 1 ? 0 : 1;
      case RANGE -> values.size() == 2 ? 2 : 4;
      case PATTERN -> 3;
    };
  }

  private static Stream<DictionarySearch> all(TableRows rows, int column) {
    return Stream.concat(
        rows.conjuncts().stream()
            .flatMap(c -> anyOf(rows, column, c).or(() -> pattern(rows, column, c)).stream()),
        range(rows.restrictions(), column).stream());
  }

  /** An equality, an IN list or an OR of equalities. */
  private static Optional<DictionarySearch> anyOf(TableRows rows, int column, Expr conjunct) {
    List<Expr> arms = Conjuncts.operands(Operator.OR, conjunct);
    List<Expr> values =
        arms.stream()
            .flatMap(arm -> rows.restriction(arm).stream())
            .filter(found -> found.column() == column && found.side() == Side.EQUAL)
            .map(Restriction::value)
            .toList();
    return values.size() < arms.size()
        ? Optional.empty()
        : Optional.of(
            new DictionarySearch(
                column, Sought.ANY_OF, End.OPEN, End.OPEN, KeyValues.alike(values)));
  }

  private static Optional<DictionarySearch> range(List<Restriction> restrictions, int column) {
    Optional<Restriction> lower = Restriction.find(restrictions, column, Side.LOWER);
    Optional<Restriction> upper = Restriction.find(restrictions, column, Side.UPPER);
    List<Expr> values =
        Stream.concat(lower.stream(), upper.stream()).map(Restriction::value).toList();
    return values.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new DictionarySearch(
                column,
                Sought.RANGE,
                lower.map(Restriction::end).orElse(End.OPEN),
                upper.map(Restriction::end).orElse(End.OPEN),
                values));
  }

  /** A pattern sees the padding of a CHAR, which is not stored. */
  private static Optional<DictionarySearch> pattern(TableRows rows, int column, Expr conjunct) {
    if (conjunct instanceof Expr.Call call
        && call.operator() == Operator.LIKE
        && call.arguments().get(0) instanceof Expr.Column text
        && rows.scan().columns().get(text.index()) == column
        && List.of(SqlType.Kind.VARCHAR, SqlType.Kind.TEXT).contains(text.type().kind())
        && Expressions.isConstant(call.arguments().get(1))) {
      return KeyValues.infallible(call.arguments().get(1))
          .map(v -> new DictionarySearch(column, Sought.PATTERN, End.OPEN, End.OPEN, List.of(v)));
    }
    return Optional.empty();
  }
}
