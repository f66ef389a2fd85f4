package dev.tacitdb.planner.split;

import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Column;
import java.util.List;
import java.util.stream.Stream;

/** A step of the draft, and the name that each of its columns has in a tree. */
record Flow(int step, List<Column> columns) {
  Flow at(int otherStep) {
    return new Flow(otherStep, columns);
  }

  Flow with(List<Column> more) {
    return new Flow(step, Stream.concat(columns.stream(), more.stream()).toList());
  }

  int position(Column column) {
    return columns.indexOf(column);
  }

  /** The expression with positions in place of names. */
  Expr resolve(Expr expr) {
    return Expressions.substitute(expr, column -> new Column(position(column), column.type()));
  }

  List<Expr> resolve(List<? extends Expr> exprs) {
    return exprs.stream().map(this::resolve).toList();
  }
}
