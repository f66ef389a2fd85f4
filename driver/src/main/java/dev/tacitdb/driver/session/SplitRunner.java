package dev.tacitdb.driver.session;

import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.explain.SplitExplanation;
import dev.tacitdb.planner.finish.Allowance;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.message.Fault;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs split statements, each in one snapshot or one transaction. */
record SplitRunner(
    PlanRunner plans,
    CatalogCache catalog,
    Transaction transaction,
    Mode mode,
    Allowance allowance) {
  /** Empty if it must be planned and run again. */
  Optional<Result> run(Command.Split split) throws SQLException {
    SplitExplanation explanation = split.explanation();
    if (explanation != null && !explanation.needsRun()) {
      return Optional.of(PlanRunner.text(explanation.rows(null)));
    }
    try (var run = new SplitRun(split, plans, mode, allowance)) {
      Optional<Result> result = split.back() == null ? query(split, run) : write(run);
      return explanation == null
          ? result
          : result.map(done -> PlanRunner.text(explanation.rows(run.analysis(done))));
    }
  }

  /** The snapshot ends before the driver's part begins, so the host cannot time that. */
  private Optional<Result> query(Command.Split split, SplitRun run) throws SQLException {
    boolean current = split.fetches().size() > 1 ? transaction.atomically(run::fetch) : run.fetch();
    if (!current) {
      return Optional.empty();
    }
    List<List<@Nullable Object>> rows = run.finish();
    if (mode.padded() && mode.resultSlots(rows.size()) < rows.size()) {
      throw Faults.explain(Fault.RESULT_BOUND, 0, catalog.known(), mode);
    }
    return Optional.of(new Result.Query(split.columns(), rows.stream()));
  }

  private Optional<Result> write(SplitRun run) throws SQLException {
    boolean alone = !transaction.isOpen();
    try {
      return transaction.atomically(() -> run.fetch() ? run.sendBack(catalog) : Optional.empty());
    } catch (SQLTransactionRollbackException conflict) {
      // A write that commits at once does not fail because another has changed what it read.
      if (!alone) {
        throw conflict;
      }
      return Optional.empty();
    }
  }
}
