package dev.tacitdb.planner.split;

import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/**
 * How the driver's rows go back to the engine, to be written or to draw on a sequence. The plan
 * compacts nothing, so it reveals nothing.
 *
 * @param plan its one list of values has the driver's columns, then whether the row is real
 * @param places for each of the driver's columns, that of the sink's row into which it goes
 * @param returning what the driver makes of the columns that a write returns, if anything
 */
public record ReturnTrip(Plan plan, List<Integer> places, List<Expr> returning) {
  /** Shares the sink's row between the driver and the engine. */
  static final class Builder {
    private final List<Expr> computed = new ArrayList<>();
    private final List<Integer> places = new ArrayList<>();
    private final List<Expr> row = new ArrayList<>();

    Builder(List<Expr> outputs) {
      outputs.forEach(output -> row.add(inEngine(output)));
    }

    private Expr inEngine(Expr expr) {
      if (Derivations.isFixed(expr)) {
        return expr;
      } else if (expr instanceof Expr.Call call
          && Needs.engine(call)
          && !call.operator().isDriverOnly()) {
        List<Expr> arguments = call.arguments().stream().map(this::inEngine).toList();
        return new Expr.Call(call.operator(), arguments, call.type());
      }
      computed.add(expr);
      places.add(row.size());
      return new Expr.Column(computed.size() - 1, expr.type());
    }

    /** What the driver is to compute. */
    List<Expr> computed() {
      return computed;
    }

    ReturnTrip build(long schemaVersion, Plan.Sink sink) {
      List<SqlType> types = new ArrayList<>(computed.stream().map(Expr::type).toList());
      types.add(SqlType.BOOLEAN);
      List<Step> steps =
          List.of(
              new Step.Values(0, types),
              new Step.Filter(0, new Expr.Column(computed.size(), SqlType.BOOLEAN)),
              new Step.Project(1, row));
      if (!(sink instanceof Plan.Write write) || !Needs.driver(sink)) {
        return new ReturnTrip(new Plan(schemaVersion, steps, sink), places, List.of());
      }
      // A reply has at least one column.
      var sent = new Parts(List.of(Expr.TRUE));
      List<Expr> returning =
          sent.named(
              write.returning(),
              part ->
                  Expr.runsInEngine(part)
                      && !Expressions.canFault(part)
                      && !Derivations.isFixed(part));
      return new ReturnTrip(
          new Plan(schemaVersion, steps, write.withReturning(sent.all())), places, returning);
    }
  }

  /** Of the driver's columns. */
  public List<SqlType> types() {
    return ((Step.Values) plan.steps().get(0)).types().subList(0, places.size());
  }

  /** Whether the batch's widths depend on those of the stored columns. */
  public boolean hasText() {
    return types().stream().anyMatch(type -> type.words() == 0);
  }

  /** The public width of a text: its stored column's, or else that of the widest there is. */
  public int words(int column, Catalog catalog) {
    if (plan.sink() instanceof Plan.Write write) {
      Catalog.Table table = catalog.table(write.table());
      OptionalInt stored = write.columnAt(places.get(column), table);
      if (stored.isPresent()) {
        return table.columns().get(stored.getAsInt()).words();
      }
    }
    return catalog.tables().stream()
        .flatMap(table -> table.columns().stream())
        .mapToInt(Catalog.Column::words)
        .max()
        .orElse(0);
  }
}
