package dev.tacitdb.planner;

import static dev.tacitdb.planner.error.Failures.reporting;

import dev.tacitdb.planner.access.UserNames;
import dev.tacitdb.planner.binding.Binder;
import dev.tacitdb.planner.binding.Bound;
import dev.tacitdb.planner.finish.Allowance;
import dev.tacitdb.planner.optimize.PlanSearch;
import dev.tacitdb.planner.optimize.Samples;
import dev.tacitdb.planner.optimize.approve.Widths;
import dev.tacitdb.planner.optimize.forecast.Forecast;
import dev.tacitdb.planner.shape.Environment;
import dev.tacitdb.planner.shape.Secret;
import dev.tacitdb.planner.syntax.Statement;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.Rules;
import dev.tacitdb.protocol.plan.Plan;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Plans statements against a schema that need not exist. Nothing reaches a server. A question mark
 * stands for NULL, where that is allowed.
 */
public record WhatIf(Catalog catalog, Mode mode, Samples samples) {
  /**
   * A query or a write, as it is bound.
   *
   * @param shape equal for statements that differ only in their constants
   * @param logical with the naive plan
   * @param literals for each parameter, whether the statement spells its value out
   */
  public record Reading(String shape, Command.Run logical, List<Boolean> literals) {}

  /** One of the plans that the engine would run for a statement. */
  public record Run(Plan plan, Forecast forecast) {}

  /** With the schema that some DDL would leave. */
  public WhatIf after(String ddl) throws SQLException {
    var environment = new Environment(UserNames.OWNER);
    Command command =
        reporting(
            () ->
                SchemaCommands.of(
                    new ParsedStatement(ddl, environment), List.of(), catalog, environment, mode));
    return command instanceof Command.ChangeSchema change
        ? new WhatIf(
            change
                .after()
                .withTables(change.after().tables().stream().map(WhatIf::filled).toList()),
            mode,
            samples)
        : this;
  }

  public boolean definesView(String sql) throws SQLException {
    return reporting(() -> parse(sql).statement() instanceof Statement.CreateView);
  }

  /** Empty unless it is a query or a write. */
  public Optional<Reading> read(String sql) throws SQLException {
    return reporting(
        () -> {
          ParsedStatement parsed = parse(sql).against(catalog);
          if (!(parsed.statement() instanceof Statement.Data) || parsed.explain() != null) {
            return Optional.empty();
          }
          Bound bound = Binder.bind(catalog, parsed.freshShape(), nulls(parsed));
          return Optional.of(
              new Reading(
                  parsed.key(),
                  bound.run(bound.plan(), parsed.shape(), standIns(bound, parsed)),
                  bound.secrets().stream()
                      .map(slot -> isLiteral(parsed.shape().secrets().get(slot)))
                      .toList()));
        });
  }

  /** Of a query or a write. A split statement has one for each fetch. */
  public List<Run> runs(String sql) throws SQLException {
    return reporting(
        () -> {
          var environment = new Environment(UserNames.OWNER);
          ParsedStatement parsed = new ParsedStatement(sql, environment).against(catalog);
          List<List<@Nullable Object>> arguments =
              parsed.parameterCount() == 0
                  ? List.of(List.of())
                  : standIns(Binder.bind(catalog, parsed.freshShape(), nulls(parsed)), parsed);
          Prepared prepared =
              new Preparer(
                      new PlanSearch(),
                      mode,
                      Distribute.NEVER,
                      Long.MAX_VALUE,
                      environment,
                      samples)
                  .prepare(parsed, arguments.get(0), catalog);
          Command command = prepared.command(parsed.shape(), arguments, Allowance.UNLIMITED);
          List<Command.Run> parts =
              command instanceof Command.Split split
                  ? split.fetches()
                  : List.of((Command.Run) command);
          List<Run> runs = new ArrayList<>();
          for (Command.Run part : parts) {
            runs.add(
                new Run(part.plan(), prepared.parts().get(runs.size()).forecast(part, catalog)));
          }
          return runs;
        });
  }

  /** Only the engine knows how wide a new text column is. It is taken to be as its inputs are. */
  private static Catalog.Table filled(Catalog.Table table) {
    List<Catalog.Column> columns = new ArrayList<>(table.columns());
    for (Rules.Default rule : table.rules().generated()) {
      Catalog.Column old = columns.get(rule.column());
      int words =
          rule.inputs().stream()
              .mapToInt(input -> columns.get(input).words())
              .reduce(Widths.of(old.type()), Math::max);
      if (old.words() == 0) {
        columns.set(
            rule.column(),
            new Catalog.Column(old.name(), old.type(), old.nullable(), words, old.encoding()));
      }
    }
    return new Catalog.Table(
        table.id(),
        table.name(),
        columns,
        table.primaryKey(),
        table.slots(),
        table.options(),
        table.indexes(),
        table.rules());
  }

  private static ParsedStatement parse(String sql) {
    return new ParsedStatement(sql, new Environment(UserNames.OWNER));
  }

  private static List<@Nullable Object> nulls(ParsedStatement parsed) {
    return Collections.nCopies(parsed.parameterCount(), null);
  }

  private static List<List<@Nullable Object>> standIns(Bound bound, ParsedStatement parsed) {
    return List.of(bound.standIns(parsed.shape(), parsed.parameterCount()));
  }

  private static boolean isLiteral(Secret secret) {
    return secret instanceof Secret.Converted cast
        ? isLiteral(cast.source())
        : secret instanceof Secret.Literal;
  }
}
