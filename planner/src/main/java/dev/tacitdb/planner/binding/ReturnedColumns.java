package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.relational.Algebra;
import dev.tacitdb.planner.shape.Returning;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Expr;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Binds RETURNING over a sink's row, and adds to that row whatever else it needs. */
final class ReturnedColumns {
  /** A column of a write's query. */
  record Found(Operand value, Algebra.Output output) {}

  private final Typing typing;
  private final Catalog.Table table;
  private final Returning returning;
  private final List<Expr> row;
  private final IntUnaryOperator written;
  private final IdentityHashMap<SqlNode, List<Found>> carried = new IdentityHashMap<>();
  private final List<Expr> values = new ArrayList<>();
  private final List<Command.ResultColumn> columns = new ArrayList<>();

  /**
   * Starts with no items bound.
   *
   * @param row the sink's, which it extends
   * @param written gives the place in the row of what a column of the table holds after the write
   */
  ReturnedColumns(
      Typing typing,
      Catalog.Table table,
      Returning returning,
      List<Expr> row,
      IntUnaryOperator written) {
    this.typing = typing;
    this.table = table;
    this.returning = returning;
    this.row = row;
    this.written = written;
  }

  /** Takes the query's columns for {@link Returning#carried}. */
  void carry(List<Found> found) {
    int next = 0;
    for (SqlNode leaf : returning.carried()) {
      int end = next;
      boolean isStar = leaf instanceof SqlIdentifier name && name.isStar();
      while (isStar && !found.get(end).output().label().equals(Returning.NO_USERS_LABEL)) {
        end++;
      }
      carried.put(leaf, found.subList(next, isStar ? end : end + 1));
      next = end + 1;
    }
  }

  /** Takes the values of an INSERT's subqueries. */
  void carry(Map<SqlNode, Expr> subqueries) {
    var unlabelled = new Algebra.Output("", null, null);
    subqueries.forEach(
        (leaf, value) ->
            carried.put(leaf, List.of(new Found(new Operand.Typed(value), unlabelled))));
  }

  /** The sink's expressions. */
  List<Expr> bind(Expressions expressions) {
    var sinkRow = new SinkRow(expressions, this::leaf);
    for (SqlNode item : returning.items()) {
      if (item instanceof SqlIdentifier star) {
        star(star);
        continue;
      }
      SqlNode value = ((SqlCall) item).operand(0);
      String label = ((SqlCall) item).<SqlIdentifier>operand(1).getSimple();
      if (value instanceof SqlIdentifier name && isOfTarget(name)) {
        addStored(SinkRow.column(table, returning.alias(), name), label);
      } else {
        add(sinkRow.bind(value), new Algebra.Output(label, null, null), true);
      }
    }
    return List.copyOf(values);
  }

  List<Command.ResultColumn> columns() {
    return List.copyOf(columns);
  }

  private void star(SqlIdentifier star) {
    String qualifier = SinkRow.qualifier(star);
    int skipped = 0;
    if (qualifier.isEmpty() || qualifier.equals(returning.alias())) {
      for (int ordinal = 0; ordinal < table.columns().size(); ordinal++) {
        addStored(ordinal, table.columns().get(ordinal).name());
      }
      skipped = StoredValues.width(table);
    } else if (!returning.joined()) {
      throw SinkRow.unknownTable(star);
    }
    carried.getOrDefault(star, List.of()).stream()
        .skip(skipped)
        .forEach(found -> add(inRow(found.value()), found.output(), true));
  }

  private Operand leaf(SqlNode node) {
    if (node instanceof SqlIdentifier name && isOfTarget(name)) {
      return stored(SinkRow.column(table, returning.alias(), name));
    }
    List<Found> found = carried.get(node);
    if (found != null) {
      return inRow(found.get(0).value());
    }
    throw node instanceof SqlIdentifier name
        ? SinkRow.unknownTable(name)
        : Refusal.unsupported("After DO UPDATE, a subquery in RETURNING");
  }

  /** With further tables, Calcite has refused a name that is ambiguous or unknown. */
  private boolean isOfTarget(SqlIdentifier name) {
    return name.isSimple()
        ? !returning.joined()
            || table.columns().stream().anyMatch(c -> c.name().equals(name.getSimple()))
        : SinkRow.qualifier(name).equals(returning.alias());
  }

  private Operand inRow(Operand operand) {
    if (!(operand instanceof Operand.Typed typed)) {
      return operand;
    }
    return at(Positions.in(row, typed.expr()));
  }

  private Operand stored(int ordinal) {
    return at(written.applyAsInt(ordinal));
  }

  private Operand at(int place) {
    return new Operand.Typed(new Expr.Column(place, row.get(place).type()));
  }

  private void addStored(int ordinal, String label) {
    Catalog.Column column = table.columns().get(ordinal);
    add(stored(ordinal), new Algebra.Output(label, table.name(), column.name()), column.nullable());
  }

  private void add(Operand operand, Algebra.Output output, boolean nullable) {
    Expr value = typing.own(operand);
    values.add(value);
    columns.add(
        new Command.ResultColumn(
            output.label(), value.type(), nullable, output.table(), output.column()));
  }
}
