package dev.tacitdb.cli.csv;

import dev.tacitdb.cli.console.Printable;
import dev.tacitdb.cli.console.Progress;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A first pass over a file, which checks its shape and finds how its numbers and dates read. */
final class Survey {
  private static final Pattern TOTAL = Pattern.compile("(?i)((grand )?totals?|sum):?");

  /** Takes the values of a column that are neither NULL nor blank. */
  interface Observer {
    void add(Cell cell);
  }

  private final CsvFile file;
  private final Header header;
  private final ImportOptions options;
  private final Progress progress;
  private long rows;
  private long emptyRows;
  private long guarded;

  Survey(CsvFile file, Header header, ImportOptions options, Progress progress) {
    this.file = file;
    this.header = header;
    this.options = options;
    this.progress = progress;
  }

  /** There is an observer for each of the header's columns. */
  void read(List<? extends Observer> observers) throws IOException {
    progress.begin("Reading", "row", rows);
    rows = 0;
    guarded = 0;
    try (RowReader data = file.data()) {
      Row last = null;
      for (Row row; (row = data.next()) != null; last = row) {
        header.check(row);
        for (int i = 0; i < observers.size(); i++) {
          observe(row.cell(header.columns().get(i).position()), observers.get(i));
        }
        progress.reach(++rows);
      }
      emptyRows = data.emptyRows();
      if (last != null && options.footer == null) {
        refuseTotal(last);
      }
    }
  }

  long rows() {
    return rows;
  }

  /** Tells the user what it did not take as it stood. */
  void report() {
    if (emptyRows > 0) {
      progress.note("Left out " + Printable.count(emptyRows, "empty row") + ".");
    }
    if (guarded > 0) {
      progress.note(
          "Took the apostrophe off %s. --raw would keep it."
              .formatted(Printable.count(guarded, "would-be formula")));
    }
  }

  /** Each column's notation. One that does not show its own takes that on which the rest agree. */
  List<@Nullable Notation> settle(List<@Nullable Evidence> columns) throws BadInput {
    var shown = new HashSet<Notation>();
    for (Evidence evidence : columns) {
      if (evidence != null) {
        evidence.shown().ifPresent(shown::add);
      }
    }
    List<@Nullable Notation> notations = new ArrayList<>();
    for (Evidence evidence : columns) {
      notations.add(evidence == null ? null : evidence.settle(shown, file.delimiter() == ','));
    }
    return notations;
  }

  private void observe(Cell written, Observer observer) {
    Cell cell = options.value(written);
    if (cell != null) {
      guarded += cell.equals(written) ? 0 : 1;
      if (!cell.text().isBlank()) {
        observer.add(cell);
      }
    }
  }

  /** Export quotes all text, so none of its rows looks like this. */
  private static void refuseTotal(Row last) throws BadInput {
    Cell label = last.cells().stream().filter(cell -> !cell.isEmpty()).findFirst().orElseThrow();
    if (!label.quoted() && last.width() > 1 && TOTAL.matcher(label.text()).matches()) {
      throw new BadInput(
          last.line(),
          "The last row looks like a total. Give --footer 1 to leave it out, or --footer 0 to keep it");
    }
  }
}
