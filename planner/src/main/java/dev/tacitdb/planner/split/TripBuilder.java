package dev.tacitdb.planner.split;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.message.ArgumentFault;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.util.ArrayList;
import java.util.List;

/** Shares a statement's last row between the driver and one {@link ReturnTrip}. */
final class TripBuilder {
  private final long schemaVersion;
  private final List<Expr> computed = new ArrayList<>();
  private final List<Integer> places = new ArrayList<>();
  private final List<Expr> row = new ArrayList<>();

  TripBuilder(long schemaVersion) {
    this.schemaVersion = schemaVersion;
  }

  /** What the driver is to compute before the trip. */
  List<Expr> computed() {
    return computed;
  }

  ReturnTrip toWrite(List<Expr> outputs, Plan.Write write) {
    outputs.forEach(output -> row.add(inEngine(output)));
    if (!Needs.driver(write)) {
      return trip(write, List.of());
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
    return trip(write.withReturning(sent.all()), returning);
  }

  /** For a query. The engine gets only its calls on sequences, and so sees no text's length. */
  ReturnTrip toDraw(List<Expr> outputs, Plan.Sink reply) {
    var kept = new Parts(List.of());
    List<Expr> result =
        kept
            .named(
                outputs,
                part ->
                    part instanceof Expr.Column || (outputs.contains(part) && !Needs.engine(part)))
            .stream()
            .map(output -> drawing(output, kept.all()))
            .toList();
    ReturnTrip trip = trip(reply, result);
    if (trip.hasText()) {
      throw Refusal.unsupported("An argument of setval that joins a sequence to the driver's text");
    }
    computed.addAll(kept.all());
    return trip;
  }

  /** Equal calls stay apart, since currval depends on the calls before it. */
  private Expr drawing(Expr expr, List<Expr> kept) {
    if (!(expr instanceof Expr.Call call)) {
      return expr;
    } else if (Needs.engine(call.operator())) {
      row.add(inEngine(Expressions.substitute(call, column -> kept.get(column.index()))));
      return new Expr.Column(kept.size() + row.size() - 1, call.type());
    }
    List<Expr> arguments = call.arguments().stream().map(each -> drawing(each, kept)).toList();
    return new Expr.Call(call.operator(), arguments, call.type());
  }

  private Expr inEngine(Expr expr) {
    if (Derivations.isFixed(expr) && Expr.runsInEngine(expr)) {
      return expr;
    } else if (expr instanceof Expr.Call call
        && Needs.engine(call)
        && !call.operator().isDriverOnly()) {
      return withArgumentsSent(call);
    }
    computed.add(expr);
    places.add(row.size());
    return new Expr.Column(computed.size() - 1, expr.type());
  }

  private Expr withArgumentsSent(Expr.Call call) {
    List<Expr> arguments = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      // The call may guard what can fail, as CASE does, so that must not be computed sooner.
      arguments.add(
          argument instanceof Expr.Call inner
                  && Expressions.canFault(inner)
                  && !inner.operator().isDriverOnly()
                  && inner.arguments().stream().allMatch(each -> each.type().words() > 0)
              ? withArgumentsSent(inner)
              : inEngine(argument));
    }
    return new Expr.Call(call.operator(), arguments, call.type());
  }

  private ReturnTrip trip(Plan.Sink sink, List<Expr> returning) {
    List<SqlType> types = new ArrayList<>(computed.stream().map(Expr::type).toList());
    types.add(SqlType.BOOLEAN);
    var real = new Expr.Column(computed.size(), SqlType.BOOLEAN);
    List<Step> steps =
        List.of(
            new Step.Values(0, types),
            new Step.Filter(0, Expressions.predicate(Operator.COALESCE, real, failure())),
            new Step.Project(1, row));
    return new ReturnTrip(new Plan(schemaVersion, steps, sink), places, returning);
  }

  @SuppressWarnings("EnumOrdinal") // The protocol defines the order.
  private static Expr failure() {
    var fault = new Expr.Constant(ArgumentFault.DRIVER_FAILED.ordinal(), SqlType.INTEGER);
    return Expressions.predicate(Operator.RAISE, fault);
  }
}
