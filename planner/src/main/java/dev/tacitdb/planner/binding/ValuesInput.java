package dev.tacitdb.planner.binding;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.shape.Secret;
import dev.tacitdb.planner.shape.ValuesList;
import dev.tacitdb.planner.value.Conversion;
import dev.tacitdb.planner.value.Types;
import dev.tacitdb.planner.value.ValueTypes;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A VALUES list in a plan.
 *
 * @param stored whether the columns are a table's, to which the values are converted. Otherwise
 *     their types come from the values
 */
record ValuesInput(int list, List<Catalog.Column> columns, boolean stored) {
  static ValuesInput inferred(int list, ValuesList values, List<@Nullable Object> arguments) {
    List<Catalog.Column> columns = new ArrayList<>();
    for (int column = 0; column < values.width(); column++) {
      SqlType type = type(values, column, arguments);
      columns.add(new Catalog.Column(ValuesList.columnName(column), type, true, type.words()));
    }
    return new ValuesInput(list, columns, false);
  }

  List<SqlType> types() {
    return columns.stream().map(Catalog.Column::type).toList();
  }

  boolean accepts(ValuesList values, List<@Nullable Object> arguments) {
    return stored
        || IntStream.range(0, columns.size())
            .allMatch(
                i ->
                    allNull(values, i, arguments)
                        || type(values, i, arguments).equals(columns.get(i).type()));
  }

  /** NULL arguments fit any plan, or else planning again would give them away. */
  private static boolean allNull(ValuesList values, int column, List<@Nullable Object> arguments) {
    return values.rows().stream()
        .map(row -> row.get(column))
        .allMatch(cell -> cell instanceof Secret.Argument && cell.value(arguments) == null);
  }

  /** The list's rows for each set of arguments in turn. */
  Rows rows(ValuesList values, List<List<@Nullable Object>> argumentRows) {
    ZonedDateTime clock = values.environment().now();
    int count = Math.multiplyExact(values.rows().size(), argumentRows.size());
    List<Rows.Column> result = new ArrayList<>();
    columns.forEach(
        c -> result.add(new Rows.Column(c.type(), c.nullable(), new ArrayList<>(count))));
    for (List<@Nullable Object> arguments : argumentRows) {
      for (List<Secret> row : values.rows()) {
        for (int i = 0; i < row.size(); i++) {
          Secret cell = row.get(i);
          result
              .get(i)
              .values()
              .add(convert(cell.value(arguments), columns.get(i), cell.clock(clock)));
        }
      }
    }
    return new Rows(count, result);
  }

  /** Refusing a NULL here saves sending a plane of flags for every column that cannot hold one. */
  private static @Nullable Object convert(
      @Nullable Object value, Catalog.Column column, ZonedDateTime clock) {
    if (value == null && !column.nullable()) {
      throw new Refusal(
          SqlState.NOT_NULL_VIOLATION, "Column \"" + column.name() + "\" cannot be NULL");
    }
    return value == null ? null : Conversion.to(column.type(), value, clock);
  }

  private static SqlType type(ValuesList values, int column, List<@Nullable Object> arguments) {
    SqlType type = null;
    List<Object> strings = new ArrayList<>();
    for (List<Secret> row : values.rows()) {
      Object value = row.get(column).value(arguments);
      if (row.get(column) instanceof Secret.Converted cast) {
        type = widened(type, Types.finest(cast.type()));
      } else if (value instanceof String) {
        strings.add(value);
      } else if (value != null) {
        type = widened(type, ValueTypes.inContext(value, SqlType.TEXT));
      }
    }
    if (type == null) {
      return SqlType.TEXT;
    }
    for (Object string : strings) {
      type = ValueTypes.inContext(string, type);
    }
    return type;
  }

  private static SqlType widened(@Nullable SqlType sofar, SqlType next) {
    return sofar == null ? next : Typing.common(sofar, next, "VALUES");
  }
}
