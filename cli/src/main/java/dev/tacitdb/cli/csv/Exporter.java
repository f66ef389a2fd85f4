package dev.tacitdb.cli.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes a result as CSV that an import reads back. Text is always quoted, and NULL is nothing.
 *
 * @param raw whether to leave would-be formulas as they are
 */
public record Exporter(char delimiter, boolean header, boolean raw) {
  private static final Pattern NUMBER = Pattern.compile("-?[\\d.]+([eE][+-]?\\d+)?");
  private static final Pattern PLAIN_LABEL = Pattern.compile("\\w+");

  /** Gives the number of rows, and leaves the writer open. */
  public long write(ResultSet result, Writer out, LongConsumer progress)
      throws IOException, SQLException {
    ResultSetMetaData columns = result.getMetaData();
    var labels = new String[columns.getColumnCount()];
    int[] types = new int[labels.length];
    for (int i = 0; i < labels.length; i++) {
      labels[i] = guarded(columns.getColumnLabel(i + 1));
      types[i] = columns.getColumnType(i + 1);
    }
    var quoted = new BitSet();
    CsvWriter csv = writer(out, quoted);
    long rows = 0;
    try {
      if (header) {
        for (int i = 0; i < labels.length; i++) {
          quoted.set(i, !PLAIN_LABEL.matcher(labels[i]).matches());
        }
        csv.writeRecord(labels);
      }
      while (result.next()) {
        csv.writeRecord(record(result, types, quoted));
        progress.accept(++rows);
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    csv.flush();
    return rows;
  }

  private @Nullable String[] record(ResultSet result, int[] types, BitSet quoted)
      throws SQLException {
    var values = new @Nullable String[types.length];
    for (int i = 0; i < values.length; i++) {
      String value = result.getString(i + 1);
      boolean isText = types[i] == Types.CHAR || types[i] == Types.VARCHAR;
      quoted.set(i, isText && value != null);
      if (value == null) {
        continue;
      }
      if (types[i] == Types.BOOLEAN || types[i] == Types.BIT) {
        values[i] = String.valueOf(result.getBoolean(i + 1));
      } else {
        values[i] = !isText && NUMBER.matcher(value).matches() ? value : guarded(value);
      }
    }
    if (Arrays.stream(values).allMatch(Objects::isNull)) {
      values[0] = Cell.NULL;
    }
    return values;
  }

  private String guarded(String text) {
    return raw ? text : FormulaGuard.add(text);
  }

  private CsvWriter writer(Writer out, BitSet quoted) {
    return CsvWriter.builder()
        .fieldSeparator(delimiter)
        .lineDelimiter(LineDelimiter.LF)
        .quoteStrategy(
            new QuoteStrategy() {
              @Override
              public boolean quoteEmpty(int line, int field) {
                return true;
              }

              @Override
              public boolean quoteValue(int line, int field, String value) {
                return quoted.get(field);
              }
            })
        .build(out);
  }
}
