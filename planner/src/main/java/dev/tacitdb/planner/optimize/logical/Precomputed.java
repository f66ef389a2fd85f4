package dev.tacitdb.planner.optimize.logical;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SchemaChanges.Formula;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Expr.Call;
import dev.tacitdb.protocol.plan.Expr.Column;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Step.JoinKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Reads a stored generated column in place of the expression that it holds, as Monomi does. */
public final class Precomputed {
  /** A generated column that an operator can see, and whether an outer join may have padded it. */
  private record Stored(Node.Scan scan, int ordinal, Formula formula, boolean padded) {
    Column columnAt(int tableOrdinal) {
      int position = scan.ordinals().indexOf(tableOrdinal);
      return position < 0 ? new Column(-1, SqlType.BOOLEAN) : scan.outputs().get(position);
    }
  }

  private final BiFunction<Catalog.Table, Rules.Default, Formula> formulas;
  private final Optional<Supplier<Rows>> parameters;
  private final Map<List<Integer>, Formula> bound = new HashMap<>();
  private final Set<ConstantTest> tests = new LinkedHashSet<>();
  private final Map<Column, Expr> originals = new HashMap<>();

  /** Without the statement's parameters, it matches no expression that has constants. */
  public Precomputed(
      BiFunction<Catalog.Table, Rules.Default, Formula> formulas,
      Optional<Supplier<Rows>> parameters) {
    this.formulas = formulas;
    this.parameters = parameters;
  }

  public Query apply(Query query) {
    return new Query(
        query.root().rewrite(this::rewrite), replaceAll(query.outputs(), List.of(query.root())));
  }

  /** Those that it has made. */
  public List<ConstantTest> tests() {
    return List.copyOf(tests);
  }

  /** As the statement had it. */
  public Expr restored(Expr expr) {
    return Expressions.substitute(expr, column -> originals.getOrDefault(column, column));
  }

  private Node rewrite(Node node) {
    if (node instanceof Node.Filter filter) {
      return new Node.Filter(filter.input(), replaceAll(filter.conjuncts(), node.inputs()));
    } else if (node instanceof Node.Join j) {
      List<Expr> residual = replaceAll(j.residual(), node.inputs());
      return new Node.Join(j.kind(), j.left(), j.right(), j.keys(), residual, j.mark());
    } else if (node instanceof Node.Extend extend) {
      List<Stored> visible = visible(node.inputs());
      Map<Column, Expr> computed = new LinkedHashMap<>(extend.computed());
      computed.replaceAll((column, expr) -> replace(expr, visible));
      return new Node.Extend(extend.input(), computed);
    }
    return node;
  }

  private List<Expr> replaceAll(List<Expr> exprs, List<Node> inputs) {
    List<Stored> visible = visible(inputs);
    return exprs.stream().map(expr -> replace(expr, visible)).toList();
  }

  private List<Stored> visible(List<Node> inputs) {
    List<Stored> found = new ArrayList<>();
    inputs.forEach(input -> collect(input, false, found));
    return found;
  }

  private void collect(Node node, boolean padded, List<Stored> found) {
    if (node instanceof Node.Scan scan) {
      Catalog.Table table = scan.table();
      for (Rules.Default rule : table.rules().generated()) {
        if (scan.ordinals().contains(rule.column())) {
          Formula formula =
              bound.computeIfAbsent(
                  List.of(table.id(), rule.column()), unused -> formulas.apply(table, rule));
          found.add(new Stored(scan, rule.column(), formula, padded));
        }
      }
    } else if (node instanceof Node.Join join) {
      collect(join.left(), padded || join.kind() == JoinKind.FULL, found);
      if (join.yieldsRight()) {
        collect(join.right(), padded || join.kind() != JoinKind.INNER, found);
      }
    } else if (node instanceof Node.Filter
        || node instanceof Node.Extend
        || node instanceof Node.Sort
        || node instanceof Node.Limit
        || node instanceof Node.Swept) {
      node.inputs().forEach(input -> collect(input, padded, found));
    }
  }

  private Expr replace(Expr expr, List<Stored> visible) {
    if (!(expr instanceof Call call) || visible.isEmpty() || Expressions.isConstant(call)) {
      return expr;
    }
    for (Stored stored : visible) {
      if ((!stored.padded() || Expressions.passesNulls(call)) && holds(stored, call)) {
        Column column = stored.columnAt(stored.ordinal());
        boolean sameType = column.type().equals(call.type());
        originals.put(column, sameType ? call : cast(call, column.type()));
        return sameType ? column : cast(column, call.type());
      }
    }
    List<Expr> arguments = call.arguments().stream().map(part -> replace(part, visible)).toList();
    return new Call(call.operator(), arguments, call.type());
  }

  private boolean holds(Stored stored, Call call) {
    List<ConstantTest.Pair> pairs = new ArrayList<>();
    if (!hasShape(call, withoutLosslessAssignment(stored.formula().expr()), stored, pairs)) {
      return false;
    }
    if (pairs.isEmpty() || parameters.isEmpty()) {
      return pairs.isEmpty();
    }
    List<Rows.Column> given = parameters.get().get().columns();
    // The driver computes any further parameters later.
    if (pairs.stream().anyMatch(pair -> pair.parameter() >= given.size())) {
      return false;
    }
    boolean matched = ConstantTest.allEqual(pairs, given::get);
    tests.add(new ConstantTest(stored.scan().table().id(), stored.ordinal(), pairs, matched));
    return matched;
  }

  private static boolean hasShape(
      Expr expr, Expr model, Stored stored, List<ConstantTest.Pair> pairs) {
    if (model instanceof Call cast && onlyDropsLength(cast)) {
      return hasShape(expr, cast.arguments().get(0), stored, pairs);
    } else if (expr instanceof Call cast && onlyDropsLength(cast)) {
      return hasShape(cast.arguments().get(0), model, stored, pairs);
    } else if (model instanceof Column column) {
      return expr.equals(stored.columnAt(column.index()));
    } else if (!resultOf(expr).equals(resultOf(model))) {
      return false;
    } else if (model instanceof Expr.Parameter constant && expr instanceof Expr.Parameter own) {
      Object value = stored.formula().constants().columns().get(constant.index()).values().get(0);
      return pairs.add(new ConstantTest.Pair(own.index(), value));
    } else if (model instanceof Call outer && expr instanceof Call call) {
      boolean same =
          call.operator() == outer.operator()
              && call.arguments().size() == outer.arguments().size();
      for (int i = 0; same && i < call.arguments().size(); i++) {
        same = hasShape(call.arguments().get(i), outer.arguments().get(i), stored, pairs);
      }
      return same;
    }
    return expr.equals(model);
  }

  /** PostgreSQL's dumps spell such casts out. */
  private static boolean onlyDropsLength(Call call) {
    return call.operator() == Operator.CAST
        && call.type().equals(SqlType.TEXT)
        && call.arguments().get(0).type().kind() == SqlType.Kind.VARCHAR;
  }

  /** Only a conversion's text depends on the length in its type. */
  private static SqlType resultOf(Expr expr) {
    boolean cuts =
        expr instanceof Call call
            && List.of(Operator.CAST, Operator.ASSIGN).contains(call.operator());
    return expr.type().kind() == SqlType.Kind.VARCHAR && !cuts ? SqlType.TEXT : expr.type();
  }

  /** A value that did not fit the column has failed its write. */
  private static Expr withoutLosslessAssignment(Expr expr) {
    if (!(expr instanceof Call call) || call.operator() != Operator.ASSIGN) {
      return expr;
    }
    SqlType from = call.arguments().get(0).type();
    SqlType to = call.type();
    boolean lossless =
        from.kind().isExact()
            ? to.kind().isExact() && to.scale() >= from.scale()
            : from.kind() == SqlType.Kind.VARCHAR && to.equals(SqlType.TEXT);
    return lossless ? call.arguments().get(0) : expr;
  }

  private static Expr cast(Expr value, SqlType type) {
    return new Call(Operator.CAST, List.of(value), type);
  }
}
