package dev.tacitdb.cli.csv;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.value.Conversion;
import dev.tacitdb.planner.value.TextInput;
import dev.tacitdb.protocol.SqlType;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column of the file, and the table's column that it fills.
 *
 * @param notation null unless it holds numbers or dates
 */
record Field(
    FileColumn source, String name, SqlType type, boolean nullable, @Nullable Notation notation) {
  private static final Pattern WHOLE = Pattern.compile("[+-]?\\d+");
  private static final Pattern MIDNIGHT = Pattern.compile("[0:.]+");
  private static final Pattern UTC = Pattern.compile("(?i)Z|UTC|[+-][0:]+");

  /** The value as the column holds it. It is checked here, where its place in the file is known. */
  @Nullable Object stored(Row row, ImportOptions options) throws IOException {
    if (row.width() <= source.position()) {
      throw CsvFile.changed();
    }
    Cell written = row.cell(source.position());
    Cell cell = options.value(written);
    if (cell == null || (cell.text().isBlank() && !type.kind().isText())) {
      if (!nullable) {
        throw new BadInput(written, source, "There is no value, and the column is NOT NULL");
      }
      return null;
    }
    try {
      return Conversion.to(
          type, notation == null ? cell.text() : read(cell, notation), options.clock);
    } catch (Refusal refusal) {
      throw new BadInput(
          cell, source, "%s does not fit. %s".formatted(cell.shown(), refusal.getMessage()));
    }
  }

  private String read(Cell cell, Notation written) throws BadInput {
    String value = written.read(cell.text().strip());
    if (value == null) {
      throw new BadInput(
          cell,
          source,
          "%s is not %s. Correct it, or name it with --null"
              .formatted(cell.shown(), written.description()));
    }
    if (written instanceof DateOrder) {
      refuseLoss(cell, value.split(" ", 3));
    } else if (type.kind().isInteger() && !WHOLE.matcher(value).matches()) {
      BigDecimal number = TextInput.decimal(value).stripTrailingZeros();
      if (number.scale() > 0) {
        throw new BadInput(cell, source, cell.shown() + " is not a whole number");
      }
      return number.toPlainString();
    }
    return value;
  }

  /** SQL would drop a time or a zone for which the column has no room, and say nothing. */
  private void refuseLoss(Cell cell, String[] parts) throws BadInput {
    if (type.kind() == SqlType.Kind.DATE
        && parts.length > 1
        && !MIDNIGHT.matcher(parts[1]).matches()) {
      throw new BadInput(
          cell, source, cell.shown() + " has a time of day, which a DATE would lose");
    }
    if (type.kind() == SqlType.Kind.TIMESTAMP
        && parts.length > 2
        && !UTC.matcher(parts[2]).matches()) {
      throw new BadInput(
          cell, source, cell.shown() + " has a time zone, which only a TIMESTAMPTZ would respect");
    }
  }
}
