package dev.tacitdb.planner;

import dev.tacitdb.planner.explain.Explanation;
import dev.tacitdb.planner.explain.SplitExplanation;
import dev.tacitdb.planner.split.DriverPlan;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.SchemaChanges;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one statement asks the driver to do. */
public sealed interface Command
    permits Command.Run,
        Command.Explain,
        Command.Split,
        Command.ChangeSchema,
        Command.CreateFilled,
        Command.Reindex,
        Command.Vacuum,
        Command.Transaction,
        Command.Done,
        SessionCommand,
        UserCommand {
  /**
   * A query or a write.
   *
   * @param plan approved. It is the same object for as long as the statement cache keeps it
   * @param parameters one row
   * @param values what the plan's Values steps name
   * @param counts what its Limit steps name
   * @param columns of a query's result; empty for a write
   */
  record Run(
      Plan plan, Rows parameters, List<Rows> values, List<Long> counts, List<ResultColumn> columns)
      implements Command {
    /** With one list of values. */
    public Run with(Rows batch) {
      return new Run(plan, parameters, List.of(batch), counts, columns);
    }

    /** Whether it calls nextval or setval, which a read-only transaction may not. */
    public boolean movesSequence() {
      for (Step step : plan.steps()) {
        if (step instanceof Step.Project project && moves(project.expressions())) {
          return true;
        }
      }
      return false;
    }

    private static boolean moves(List<Expr> exprs) {
      for (Expr expr : exprs) {
        if (expr instanceof Expr.Call call
            && (call.operator() == Operator.NEXTVAL
                || call.operator() == Operator.SETVAL
                || moves(call.arguments()))) {
          return true;
        }
      }
      return false;
    }
  }

  /**
   * A query or a write of which the driver runs a part, with or without an EXPLAIN.
   *
   * @param fetches the driver's inputs
   * @param back the run of the plan's return trip, which lacks its batch
   * @param parameters these and the next two are as a Run's, for the driver's steps
   */
  record Split(
      List<Run> fetches,
      DriverPlan plan,
      @Nullable Run back,
      Rows parameters,
      List<Rows> values,
      List<Long> counts,
      List<ResultColumn> columns,
      @Nullable SplitExplanation explanation)
      implements Command {
    /** All that the engine is to run. */
    public List<Run> runs() {
      return explanation != null && !explanation.needsRun()
          ? List.of()
          : Stream.concat(fetches.stream(), Stream.ofNullable(back)).toList();
    }

    Split explained(SplitExplanation words) {
      return new Split(fetches, plan, back, parameters, values, counts, columns, words);
    }
  }

  record Explain(Run run, Explanation explanation) implements Command {}

  /**
   * One column of a query's result.
   *
   * @param table where the column is stored, if it comes unchanged from a table
   * @param column its name there
   */
  record ResultColumn(
      String label,
      SqlType type,
      boolean nullable,
      @Nullable String table,
      @Nullable String column) {}

  /**
   * DDL.
   *
   * @param after the catalog as it would then be, with the version that the changes were made for
   */
  record ChangeSchema(SchemaChanges changes, Catalog after) implements Command {}

  /** CREATE TABLE AS. The insert takes the statement's arguments. */
  record CreateFilled(ChangeSchema creation, ParsedStatement insert) implements Command {}

  record Reindex(long schemaVersion, int table) implements Command {}

  record Vacuum(long schemaVersion, List<Integer> tables) implements Command {}

  /** BEGIN, COMMIT and ROLLBACK written as SQL. */
  enum Transaction implements Command {
    BEGIN,
    COMMIT,
    ROLLBACK
  }

  /** A statement that the planner has dealt with: ANALYZE, or DDL that IF [NOT] EXISTS skips. */
  record Done() implements Command {}
}
