package dev.tacitdb.planner.explain;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.optimize.forecast.Forecast;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers what is to be said of an approved plan, and perhaps of one run of it. */
public final class Explanation {
  public static final List<Command.ResultColumn> COLUMNS =
      List.of(new Command.ResultColumn("QUERY PLAN", SqlType.TEXT, false, null, null));

  private final ExplainOptions options;
  private final Mode mode;
  private final EngineOperators operators;

  public Explanation(
      ExplainOptions options, Command.Run run, Catalog catalog, Mode mode, Forecast forecast) {
    this.options = options;
    this.mode = mode;
    operators = new EngineOperators(options, run, catalog, mode, forecast);
  }

  public boolean needsRun() {
    return options.analyze();
  }

  /** The rows of the result: a line each, or one JSON document. */
  public List<String> rows(@Nullable Analysis analysis) {
    var figures = new Figures(options);
    Report.Run run =
        analysis == null
            ? null
            : new Report.Run(
                analysis.rows(), Report.reveals(null, analysis), figures.time(analysis.nanos()));
    return rows(
        options,
        new Report(
            modeText(mode),
            null,
            Leakage.ALWAYS,
            operators.list(analysis),
            figures.cost(operators.totalNanos()),
            run));
  }

  static List<String> rows(ExplainOptions options, Report report) {
    return options.json()
        ? List.of(new ObjectMapper().valueToTree(report).toPrettyString())
        : TextFormat.lines(report);
  }

  static String modeText(Mode mode) {
    return (mode.padded() ? "padded" : "oblivious")
        + (mode.maxResultRows() == Mode.DEFAULT ? "" : ", maxResultRows=" + mode.maxResultRows())
        + (mode.maxJoinRows() == Mode.DEFAULT ? "" : ", maxJoinRows=" + mode.maxJoinRows());
  }
}
