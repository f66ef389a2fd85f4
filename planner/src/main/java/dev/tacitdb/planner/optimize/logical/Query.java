package dev.tacitdb.planner.optimize.logical;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Plan;
import java.sql.SQLException;
import java.util.List;

/** A tree of operators, and the expressions over its columns that make up a row of the result. */
public record Query(Node root, List<Expr> outputs) {
  /** The plan's rows, after every rewrite that needs no costing. */
  public static Query normalize(Plan logical, Catalog catalog) throws SQLException {
    var names = new ColumnNames();
    Query query = new PlanReader(logical, catalog, names).read();
    Node root =
        FilterPushdown.apply(query.root())
            .rewrite(new JoinKeys(names)::extract)
            .rewrite(new GroupReduction(names)::apply)
            .rewrite(new EarlyGrouping(names)::apply)
            .rewrite(GroupKeys::dropDependent);
    return new Query(root, query.outputs());
  }
}
