package dev.tacitdb.cli.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over a file's rows, without the empty ones, its title and its footer. */
final class RowReader implements Closeable {
  private static final int MAX_FIELD_CHARACTERS = 1 << 20;

  /** As many as a spreadsheet has. */
  private static final int MAX_FIELDS = 16_384;

  private final CsvReader<Row> csv;
  private final Iterator<Row> rows;
  private final Deque<Row> ahead = new ArrayDeque<>();
  private final int footerRows;
  private int titleLines;
  private long emptyRows;

  RowReader(Reader text, char delimiter, int titleLines, int footerRows) {
    this.titleLines = titleLines;
    this.footerRows = footerRows;
    csv =
        CsvReader.builder()
            .fieldSeparator(delimiter)
            .trimWhitespacesAroundQuotes(true)
            .allowUnclosedQuote(false)
            .skipEmptyLines(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .maxBufferSize(MAX_FIELD_CHARACTERS)
            .build(new RowBuilder(), text);
    rows = csv.iterator();
  }

  /** Null at the end. */
  @Nullable Row next() throws IOException {
    try {
      if (titleLines > 0) {
        csv.skipLines(titleLines);
        titleLines = 0;
      }
      while (ahead.size() <= footerRows && rows.hasNext()) {
        Row row = rows.next();
        if (row.filled() > 0) {
          ahead.add(row);
        } else {
          emptyRows++;
        }
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (CsvParseException e) {
      throw new IOException(e.getMessage(), e);
    }
    return ahead.size() > footerRows ? ahead.remove() : null;
  }

  /** Those that it has passed over. */
  long emptyRows() {
    return emptyRows;
  }

  @Override
  public void close() throws IOException {
    csv.close();
  }

  /** The library's own records do not say which fields were quoted. */
  private static final class RowBuilder extends AbstractBaseCsvCallbackHandler<Row> {
    private List<Cell> cells = new ArrayList<>();

    @Override
    protected void handleBegin(long line) {
      cells = new ArrayList<>(cells.size());
    }

    @Override
    protected void handleField(
        int position, char[] buffer, int offset, int length, boolean quoted) {
      long line = getStartingLineNumber();
      if (position == MAX_FIELDS) {
        throw new CsvParseException("line " + line + ": There are over " + MAX_FIELDS + " fields");
      }
      var text = new String(buffer, offset, length);
      cells.add(new Cell(line, quoted ? text : text.strip(), quoted));
    }

    @Override
    protected Row buildRecord() {
      return new Row(getStartingLineNumber(), cells);
    }
  }
}
