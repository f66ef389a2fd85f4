package dev.tacitdb.cli.shell;

import dev.tacitdb.cli.console.Printable;
import dev.tacitdb.cli.console.Progress;
import dev.tacitdb.cli.console.TextTable;
import dev.tacitdb.cli.csv.Exporter;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import java.util.regex.Pattern;

/** How the shell shows what a statement gave. */
public final class Output {
  private static final Pattern WRITE = Pattern.compile("(?i)insert|update|delete");

  final PrintWriter out;
  final Progress progress;
  boolean expanded;
  boolean timing;
  private final boolean csv;

  public Output(PrintWriter out, Progress progress, boolean csv, boolean timing) {
    this.out = out;
    this.progress = progress;
    this.csv = csv;
    this.timing = timing;
  }

  /** A statement that gives no rows is confirmed only if it was typed, and not read from a file. */
  void show(Statement executed, String sql, boolean typed) throws IOException, SQLException {
    ResultSet result = executed.getResultSet();
    if (result != null) {
      progress.pause();
      if (csv) {
        new Exporter(',', true, false).write(result, out, rows -> {});
      } else {
        TextTable.print(out, result, expanded);
      }
    } else if (typed && !csv) {
      long rows = executed.getLargeUpdateCount();
      boolean counted = rows > 0 || WRITE.matcher(sql).lookingAt();
      line(counted ? "OK, " + Printable.count(rows, "row") : "OK");
    }
    flush();
  }

  void time(long nanos) {
    if (timing) {
      progress.note(String.format(Locale.ROOT, "Time: %.1f ms", nanos / 1e6));
    }
  }

  void line(String text) {
    progress.pause();
    out.println(Printable.of(text));
  }

  void flush() throws IOException {
    if (out.checkError()) {
      throw new IOException("The output cannot be written");
    }
  }
}
