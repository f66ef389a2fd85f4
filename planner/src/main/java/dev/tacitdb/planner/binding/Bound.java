package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.shape.Secret;
import dev.tacitdb.planner.shape.Shape;
import dev.tacitdb.planner.value.Conversion;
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
 * cached. What runs for every statement avoids streams, which are slow until the JIT is warm.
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
    for (Parameter parameter : parameters) {
      if (!parameter.accepts(shape.secrets().get(parameter.slot().index()).value(arguments))) {
        return false;
      }
    }
    for (ValuesInput input : values) {
      if (!input.accepts(shape.valuesLists().get(input.list()), arguments)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Converts a statement's secrets for a run of a plan that does what this one does.
   *
   * @param argumentRows one, unless the statement is a set-oriented INSERT
   */
  public Command.Run run(Plan approved, Shape shape, List<List<@Nullable Object>> argumentRows) {
    List<@Nullable Object> first = argumentRows.get(0);
    var row = new ArrayList<Rows.Column>(parameters.size());
    for (Parameter parameter : parameters) {
      row.add(parameter.column(shape, first));
    }
    var lists = new ArrayList<Rows>();
    for (ValuesInput input : values) {
      lists.add(input.rows(shape.valuesLists().get(input.list()), argumentRows));
    }
    var numbers = new ArrayList<Long>();
    for (Count count : counts) {
      numbers.add(count.convert(shape.secrets().get(count.slot()).value(first)));
    }
    return new Command.Run(approved, new Rows(1, row), lists, numbers, columns);
  }

  /** One of the parameters that {@link #run} would give. */
  public Rows.Column parameter(int index, Shape shape, List<@Nullable Object> arguments) {
    return parameters.get(index).column(shape, arguments);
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

  /** Arguments for a plan that will not run: NULL, but for a column that refuses it. */
  public List<@Nullable Object> standIns(Shape shape, int argumentCount) {
    List<SqlType> types = argumentTypes(shape, argumentCount);
    List<@Nullable Object> arguments = new ArrayList<>(Collections.nCopies(argumentCount, null));
    for (ValuesInput input : values) {
      for (List<Secret> row : shape.valuesLists().get(input.list()).rows()) {
        for (int i = 0; i < row.size(); i++) {
          Secret cell = row.get(i);
          while (cell instanceof Secret.Converted cast) {
            cell = cast.source();
          }
          if (cell instanceof Secret.Argument mark && !input.columns().get(i).nullable()) {
            arguments.set(mark.index(), anyValueOf(types.get(mark.index())));
          }
        }
      }
    }
    return arguments;
  }

  private static Object anyValueOf(SqlType type) {
    String text =
        switch (type.kind()) {
          case DATE, TIMESTAMP, TIMESTAMPTZ -> "2000-01-01";
          case TIME, INTERVAL -> "00:00";
          case UUID -> "0".repeat(32);
          default -> "0";
        };
    return Conversion.cast(type, text);
  }

  private static void note(Secret secret, SqlType type, List<SqlType> argumentTypes) {
    if (secret instanceof Secret.Argument argument) {
      argumentTypes.set(argument.index(), type);
    } else if (secret instanceof Secret.Converted cast) {
      note(cast.source(), cast.type(), argumentTypes);
    }
  }
}
