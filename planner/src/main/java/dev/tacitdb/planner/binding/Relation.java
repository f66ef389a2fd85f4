package dev.tacitdb.planner.binding;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The rows of a step.
 *
 * @param stored the types of the step's own columns
 * @param columns what the query sees. A secret or a NULL stays untyped until something uses it
 */
record Relation(int step, List<SqlType> stored, List<Operand> columns) {
  static Relation of(int step, List<SqlType> types) {
    return new Relation(step, types, operands(references(types)));
  }

  static List<Expr> references(List<SqlType> types) {
    return IntStream.range(0, types.size())
        .<Expr>mapToObj(i -> new Expr.Column(i, types.get(i)))
        .toList();
  }

  static List<Operand> operands(List<Expr> expressions) {
    return expressions.stream().<Operand>map(Operand.Typed::new).toList();
  }

  static List<Integer> ordinals(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  /** The same columns, out of a step that has this one as its input. */
  Relation through(int next) {
    return new Relation(next, stored, columns);
  }
}
