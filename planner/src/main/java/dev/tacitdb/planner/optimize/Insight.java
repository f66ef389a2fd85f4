package dev.tacitdb.planner.optimize;

import dev.tacitdb.planner.optimize.logical.Expressions;
import dev.tacitdb.planner.optimize.logical.Node;
import dev.tacitdb.planner.optimize.logical.Precomputed;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.SchemaChanges.Formula;
import dev.tacitdb.protocol.plan.Expr;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The secrets that planning may look at. No plan keeps them.
 *
 * @param parameters of the run that is being planned
 * @param formulas binds the expression of a generated column
 */
public record Insight(
    Supplier<Rows> parameters,
    BiFunction<Catalog.Table, Rules.Default, Formula> formulas,
    @Nullable Samples samples) {

  /** Of the scan's rows, those that pass. */
  OptionalDouble share(Node.Scan scan, List<Expr> conjuncts, Precomputed precomputed) {
    if (samples == null) {
      return OptionalDouble.empty();
    }
    List<Expr> written = conjuncts.stream().map(precomputed::restored).toList();
    return samples.share(
        scan.table(), Expressions.substitute(written, scan::byOrdinal), parameters.get());
  }
}
