package dev.tacitdb.planner.optimize.logical;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Plan;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A tree of operators, and the expressions over its columns that make up a row of the result. */
public record Query(Node root, List<Expr> outputs) {
  /** The plan's rows, after every rewrite that needs no costing. */
  public static Query normalize(
      Plan logical,
      Catalog catalog,
      Map<Integer, String> aliases,
      Mode mode,
      UnaryOperator<Query> precomputed)
      throws SQLException {
    var names = new ColumnNames();
    var reader = new PlanReader(logical, catalog, aliases, Rereads.in(logical.steps()), names);
    Query query = precomputed.apply(pushedDown(reader));
    Node root =
        query
            .root()
            .rewrite(new JoinKeys(names)::extract)
            // With nothing compacted after it, a semi join would spare no slots.
            .rewrite(mode.padded() ? node -> node : new GroupReduction(names)::apply)
            .rewrite(new EarlyGrouping(names)::apply)
            .rewrite(GroupKeys::dropDependent)
            .rewrite(node -> EarlyTests.apply(node, names));
    return new Query(root, query.outputs());
  }

  /** The plan's rows, with each conjunct as low as it can go. Nothing is shared. */
  public static Query pushedDown(Plan logical, Catalog catalog, ColumnNames names)
      throws SQLException {
    return pushedDown(new PlanReader(logical, catalog, Map.of(), Map.of(), names));
  }

  private static Query pushedDown(PlanReader reader) throws SQLException {
    Query query = reader.read();
    return new Query(FilterPushdown.apply(query.root()), query.outputs());
  }
}
