package dev.tacitdb.planner.optimize;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.plan.Expr;
import java.util.List;
import java.util.OptionalDouble;

/**
 * What some of the tables' rows say of a filter. That is secret, so only a planner whose search
 * runs on the client may have any.
 */
@FunctionalInterface
public interface Samples {
  /** The share of the table's rows that pass. A column's index is its ordinal. */
  OptionalDouble share(Catalog.Table table, List<Expr> conjuncts, Rows parameters);
}
