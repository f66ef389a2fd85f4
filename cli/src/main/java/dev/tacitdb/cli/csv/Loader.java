package dev.tacitdb.cli.csv;

import static java.util.stream.Collectors.joining;

import dev.tacitdb.cli.console.Progress;
import dev.tacitdb.planner.syntax.Names;
import dev.tacitdb.protocol.Bytes;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;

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
    List<String> selfReferences,
    long batchRows) {
  /** The rows from one position up to another, counted from 0. */
  void load(long from, long to, Progress progress) throws IOException, SQLException {
    try (RowReader rows = rowsFrom(from);
        PreparedStatement insert = connection.prepareStatement(insertSql())) {
      for (long position = from; position < to; position++) {
        bind(insert, next(rows));
        if (selfReferences.isEmpty() && (position + 1 - from) % batchRows == 0) {
          insert.executeBatch();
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
    if (row == null) {
      throw CsvFile.changed();
    }
    return row;
  }

  private void bind(PreparedStatement insert, Row row) throws IOException, SQLException {
    for (int i = 0; i < fields.size(); i++) {
      Object value = fields.get(i).stored(row, options);
      insert.setObject(i + 1, value instanceof Bytes bytes ? bytes.toArray() : value);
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
