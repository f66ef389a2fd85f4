package dev.tacitdb.cli.csv;

import static java.util.Objects.requireNonNullElse;

import dev.tacitdb.cli.files.TextFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file that can be read many times, and how its fields are divided. */
final class CsvFile {
  private static final int SAMPLE_ROWS = 50;

  /** A first line by which Excel is told the delimiter. */
  private static final Pattern HINT = Pattern.compile("sep=([^\"\\r\\n])[\\r\\n]");

  private final Path path;
  private final ImportOptions options;
  private final int titleLines;
  private final char delimiter;

  CsvFile(Path path, ImportOptions options) throws IOException {
    this.path = path;
    this.options = options;
    Character hinted = hint();
    titleLines = Math.max(options.skip, hinted == null ? 0 : 1);
    Character known = options.delimiter != null ? options.delimiter : hinted;
    delimiter = known != null ? known : detectDelimiter();
  }

  char delimiter() {
    return delimiter;
  }

  /** From the header on. */
  RowReader rows() throws IOException {
    return rows(delimiter);
  }

  RowReader data() throws IOException {
    RowReader rows = rows();
    if (options.hasHeader()) {
      rows.next();
    }
    return rows;
  }

  /** A sentence to add to an error, if what was taken for the header looks more like a title. */
  String titleAdvice() throws IOException {
    List<Row> rows = sample(delimiter);
    Row fullest = Collections.max(rows, Comparator.comparingLong(Row::filled));
    return fullest.line() == rows.get(0).line() || fullest.filled() < 2 * rows.get(0).filled()
        ? ""
        : ". If the header is on line %s, give --skip %s"
            .formatted(fullest.line(), fullest.line() - 1);
  }

  static IOException changed() {
    return new IOException("The file changed while it was read");
  }

  private RowReader rows(char mark) throws IOException {
    return new RowReader(text(), mark, titleLines, requireNonNullElse(options.footer, 0));
  }

  private BufferedReader text() throws IOException {
    InputStream bytes = Files.newInputStream(path);
    try {
      return TextFile.read(bytes, options.encoding);
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  private @Nullable Character hint() throws IOException {
    try (BufferedReader text = text()) {
      CharBuffer start = CharBuffer.allocate("sep=;\n".length());
      text.read(start);
      Matcher hint = HINT.matcher(start.flip());
      return hint.matches() ? hint.group(1).charAt(0) : null;
    }
  }

  private char detectDelimiter() throws IOException {
    var samples = new HashMap<Character, List<Row>>();
    for (char mark : Delimiter.USUAL) {
      samples.put(mark, sample(mark));
    }
    return Delimiter.choose(samples);
  }

  /** Up to the first error: the wrong delimiter makes quotes look broken. */
  private List<Row> sample(char mark) throws IOException {
    var sample = new ArrayList<Row>();
    RowReader rows = rows(mark);
    try (rows) {
      for (Row row; sample.size() < SAMPLE_ROWS && (row = rows.next()) != null; ) {
        sample.add(row);
      }
      return sample;
    } catch (IOException reportedByTheFullPass) {
      return sample;
    }
  }
}
