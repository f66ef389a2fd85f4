package dev.tacitdb.cli.csv;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether a column of a new table holds numbers, dates or neither. */
final class ColumnGuess implements Survey.Observer {
  /** After so many more misses than hits, a column is not worth testing further. */
  private static final int HOPELESS = -100;

  /** Postcodes, telephone numbers, addresses and part numbers, which a number would spoil. */
  private static final Pattern CODE =
      Pattern.compile(
          "\\+.*|\\(\\d+\\)|0\\d.*|\\d+-|\\d+( \\d+)+|\\d+(\\.\\d+){3}|\\d{39,}|\\d+E\\d+");

  private final Evidence numbers;
  private final Evidence dates;
  private final char delimiter;
  private boolean anyCode;
  private boolean anyUnquoted;
  private boolean anyQuotedByChoice;

  ColumnGuess(FileColumn column, ImportOptions options, char delimiter) {
    numbers = Evidence.ofNumbers(column, options);
    dates = Evidence.ofDates(column, options);
    this.delimiter = delimiter;
  }

  @Override
  public void add(Cell cell) {
    anyUnquoted |= !cell.quoted();
    anyQuotedByChoice |= cell.quoted() && cell.text().indexOf(delimiter) < 0;
    if (numbers.balance() > HOPELESS) {
      numbers.add(cell);
      anyCode = anyCode || CODE.matcher(cell.text().strip()).matches();
    }
    if (dates.balance() > HOPELESS) {
      dates.add(cell);
    }
  }

  boolean anyUnquoted() {
    return anyUnquoted;
  }

  /** In a file that does not quote everything, that marks it as text. */
  boolean isAllQuoted() {
    return anyQuotedByChoice && !anyUnquoted;
  }

  /** Null unless all of its values are numbers, or all are dates. */
  @Nullable Evidence evidence() {
    if (numbers.unreadable().isEmpty()) {
      return anyCode ? null : numbers;
    }
    return dates.unreadable().isEmpty() ? dates : null;
  }

  /** The first value that is out of place among what are mostly numbers or dates. */
  Optional<Cell> oddOneOut() {
    return Stream.of(numbers, dates)
        .filter(evidence -> evidence.balance() >= 0)
        .flatMap(evidence -> evidence.unreadable().stream())
        .findFirst();
  }
}
