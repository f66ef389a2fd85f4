package dev.tacitdb.cli.csv;

import dev.tacitdb.cli.console.LengthClass;
import dev.tacitdb.cli.console.Progress;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Checks every row before any is sent. Otherwise the rows sent so far would show the host where a
 * bad value is.
 */
record Preflight(CsvFile file, ImportOptions options, List<Field> fields, List<UniqueKey> keys) {
  private static final long BATCH_BYTES = 16 << 20;

  /** What a value costs in memory beyond its characters. */
  private static final int OVERHEAD_BYTES = 32;

  /** Gives the rows that fit a batch, with each value as wide as the widest of its column. */
  long check(Progress progress) throws IOException {
    int[] widths = new int[fields.size()];
    try (RowReader rows = file.data()) {
      long checked = 0;
      for (Row row; (row = rows.next()) != null; ) {
        for (int i = 0; i < widths.length; i++) {
          widths[i] = Math.max(widths[i], LengthClass.of(fields.get(i).stored(row, options)));
        }
        for (UniqueKey key : keys) {
          key.add(row);
        }
        progress.reach(++checked);
      }
    }
    return Math.max(1, BATCH_BYTES / IntStream.of(widths).map(w -> w + OVERHEAD_BYTES).sum());
  }
}
