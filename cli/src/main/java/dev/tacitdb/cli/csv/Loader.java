package dev.tacitdb.cli.csv;

import static java.util.stream.Collectors.joining;

import dev.tacitdb.cli.console.Progress;
import dev.tacitdb.planner.syntax.Names;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Inserts a file's rows in batches, in the connection's transaction.
 *
 * @param selfReferences the names of foreign keys by which a row can refer to a later one. With
 *     any, all rows go in one batch
 */
record Loader(
    Connection connection,
    CsvFile file,
    ImportOptions options,
    String table,
    List<Field> fields,
    List<String> selfReferences) {
  /** A batch's size, with each value as wide as the widest of its column, as the driver pads it. */
  private static final long BATCH_CHARACTERS = 16 << 20;

  /** What a value costs in memory beyond its characters. */
  private static final int OVERHEAD = 32;

  /** The rows from one position up to another, counted from 0. */
  void load(long from, long to, Progress progress) throws IOException, SQLException {
    try (RowReader rows = rowsFrom(from);
        PreparedStatement insert = connection.prepareStatement(insertSql())) {
      int[] widths = new int[fields.size()];
      long held = 0;
      for (long position = from; position < to; position++) {
        bind(insert, next(rows), widths);
        if (selfReferences.isEmpty() && ++held * IntStream.of(widths).sum() > BATCH_CHARACTERS) {
          insert.executeBatch();
          widths = new int[fields.size()];
          held = 0;
        }
        progress.reach(position + 1);
      }
      insert.executeBatch();
    }
  }

  Row row(long position) throws IOException {
    try (RowReader rows = rowsFrom(position)) {
      return next(rows);
    }
  }

  private RowReader rowsFrom(long position) throws IOException {
    RowReader rows = file.data();
    for (long skipped = 0; skipped < position; skipped++) {
      rows.next();
    }
    return rows;
  }

  private Row next(RowReader rows) throws IOException {
    Row row = rows.next();
    if (row == null || row.width() <= fields.get(fields.size() - 1).source().position()) {
      throw new IOException("The file changed while it was read");
    }
    return row;
  }

  private void bind(PreparedStatement insert, Row row, int[] widths) throws BadInput, SQLException {
    for (int i = 0; i < widths.length; i++) {
      String value = fields.get(i).value(row, options);
      insert.setObject(i + 1, value);
      widths[i] = Math.max(widths[i], OVERHEAD + (value == null ? 0 : value.length()));
    }
    insert.addBatch();
  }

  /** An identity column takes the file's values, as it does from PostgreSQL's COPY. */
  private String insertSql() {
    return "INSERT INTO %s (%s) OVERRIDING SYSTEM VALUE VALUES (%s)"
        .formatted(
            Names.quoted(table),
            fields.stream().map(field -> Names.quoted(field.name())).collect(joining(", ")),
            String.join(", ", Collections.nCopies(fields.size(), "?")));
  }
}
