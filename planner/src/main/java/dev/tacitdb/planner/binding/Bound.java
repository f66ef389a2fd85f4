package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.shape.Secret;
import dev.tacitdb.planner.shape.Shape;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Plan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A logical plan, and how a statement of its shape feeds it. It holds no secret, so it can be
 * cached.
 */
public final class Bound {
  private final Plan plan;
  private final List<Command.ResultColumn> columns;
  private final List<Parameter> parameters;
  private final List<ValuesInput> values;
  private final List<Count> counts;
  private final Map<Integer, String> aliases;

  Bound(Plan plan, List<Command.ResultColumn> columns, List<Parameter> parameters, Inputs inputs) {
    this.plan = plan;
    this.columns = columns;
    this.parameters = parameters;
    this.values = inputs.values();
    this.counts = inputs.counts();
    this.aliases = inputs.aliases();
  }

  public Plan plan() {
    return plan;
  }

  /** What the statement calls the table of each of the plan's scans. */
  public Map<Integer, String> aliases() {
    return aliases;
  }

  /** The slot of the secret that each parameter holds. */
  public List<Integer> secrets() {
    return parameters.stream().map(parameter -> parameter.slot().index()).toList();
  }

  public List<Command.ResultColumn> columns() {
    return columns;
  }

  /** Whether a statement with the same key has secrets of the types that the plan expects. */
  public boolean accepts(Shape shape, List<@Nullable Object> arguments) {
    return parameters.stream()
            .allMatch(p -> p.accepts(shape.secrets().get(p.slot().index()).value(arguments)))
        && values.stream().allMatch(v -> v.accepts(shape.valuesLists().get(v.list()), arguments));
  }

  /**
   * Converts a statement's secrets for a run of a plan that does what this one does.
   *
   * @param argumentRows one, unless the statement is a set-oriented INSERT
   */
  public Command.Run run(Plan approved, Shape shape, List<List<@Nullable Object>> argumentRows) {
    List<Rows.Column> row =
        parameters.stream().map(p -> p.column(shape, argumentRows.get(0))).toList();
    return new Command.Run(
        approved,
        new Rows(1, row),
        values.stream().map(v -> v.rows(shape.valuesLists().get(v.list()), argumentRows)).toList(),
        counts.stream()
            .map(c -> c.convert(shape.secrets().get(c.slot()).value(argumentRows.get(0))))
            .toList(),
        columns);
  }

  /** The type that each question mark has in the plan, or TEXT if it has none. */
  public List<SqlType> argumentTypes(Shape shape, int argumentCount) {
    List<SqlType> types = new ArrayList<>(Collections.nCopies(argumentCount, SqlType.TEXT));
    parameters.forEach(p -> note(shape.secrets().get(p.slot().index()), p.type(), types));
    counts.forEach(count -> note(shape.secrets().get(count.slot()), SqlType.BIGINT, types));
    for (ValuesInput input : values) {
      for (List<Secret> row : shape.valuesLists().get(input.list()).rows()) {
        for (int i = 0; i < row.size(); i++) {
          note(row.get(i), input.columns().get(i).type(), types);
        }
      }
    }
    return types;
  }

  private static void note(Secret secret, SqlType type, List<SqlType> argumentTypes) {
    if (secret instanceof Secret.Argument argument) {
      argumentTypes.set(argument.index(), type);
    } else if (secret instanceof Secret.Converted cast) {
      note(cast.source(), cast.type(), argumentTypes);
    }
  }
}
