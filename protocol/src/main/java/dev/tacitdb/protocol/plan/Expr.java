package dev.tacitdb.protocol.plan;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.tacitdb.protocol.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A scalar expression over one row. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "expr")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Expr.Column.class, name = "column"),
  @JsonSubTypes.Type(value = Expr.Parameter.class, name = "parameter"),
  @JsonSubTypes.Type(value = Expr.Null.class, name = "null"),
  @JsonSubTypes.Type(value = Expr.Constant.class, name = "constant"),
  @JsonSubTypes.Type(value = Expr.Call.class, name = "call")
})
public sealed interface Expr {
  Expr TRUE = new Constant(1, SqlType.BOOLEAN);
  Expr FALSE = new Constant(0, SqlType.BOOLEAN);

  SqlType type();

  /** Whether it may move a sequence, and so must be computed once for each row, in a Project. */
  static boolean isVolatile(Expr expr) {
    return expr instanceof Call call
        && (call.operator().isVolatile() || call.arguments().stream().anyMatch(Expr::isVolatile));
  }

  /** Whether it draws a random value, so that two copies of it in a plan would differ. */
  static boolean isRandom(Expr expr) {
    return expr instanceof Call call
        && (call.operator().isRandom() || call.arguments().stream().anyMatch(Expr::isRandom));
  }

  /** Whether the engine can run every call within it. */
  static boolean runsInEngine(Expr expr) {
    return !(expr instanceof Call call)
        || (!call.operator().isDriverOnly()
            && call.arguments().stream().allMatch(Expr::runsInEngine));
  }

  /** The expression, and all within it. */
  static Stream<Expr> terms(Expr expr) {
    List<Expr> terms = new ArrayList<>(List.of(expr));
    for (int i = 0; i < terms.size(); i++) {
      if (terms.get(i) instanceof Call call) {
        terms.addAll(call.arguments());
      }
    }
    return terms.stream();
  }

  /** With something else for each leaf of one class, such as a column or a parameter. */
  static <T extends Expr> Expr replaced(Expr expr, Class<T> leaf, Function<T, Expr> replacement) {
    if (expr instanceof Call call) {
      List<Expr> arguments =
          call.arguments().stream().map(part -> replaced(part, leaf, replacement)).toList();
      return new Call(call.operator(), arguments, call.type());
    }
    return leaf.isInstance(expr) ? replacement.apply(leaf.cast(expr)) : expr;
  }

  /** The ids of the sequences that it names. */
  static Stream<Integer> sequences(Expr expr) {
    return terms(expr)
        .flatMap(
            term ->
                term instanceof Call call && call.operator().namesSequence()
                    ? Stream.of((int) ((Constant) call.arguments().get(0)).value())
                    : Stream.empty());
  }

  /** A column of the step's input. */
  record Column(int index, SqlType type) implements Expr {}

  /** One of the statement's secret parameters. */
  record Parameter(int index, SqlType type, boolean nullable) implements Expr {}

  record Null(SqlType type) implements Expr {}

  /**
   * A public boolean (0 or 1) or integer that a rewrite introduced, such as the zero of an empty
   * count. A user's literal is never one.
   */
  record Constant(long value, SqlType type) implements Expr {}

  record Call(Operator operator, List<Expr> arguments, SqlType type) implements Expr {}
}
