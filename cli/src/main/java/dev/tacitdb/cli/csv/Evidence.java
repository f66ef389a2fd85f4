package dev.tacitdb.cli.csv;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the values of a column show about which of two notations they are in. */
final class Evidence implements Survey.Observer {
  private final FileColumn column;
  private final Notation first;
  private final Notation second;
  private @Nullable Cell onlyFirst;
  private @Nullable Cell onlySecond;
  private @Nullable Cell ambiguous;
  private @Nullable Cell unreadable;
  private long balance;

  private Evidence(FileColumn column, Notation first, Notation second, @Nullable Notation given) {
    this.column = column;
    this.first = given != null ? given : first;
    this.second = given != null ? given : second;
  }

  static Evidence ofNumbers(FileColumn column, ImportOptions options) {
    return new Evidence(column, DecimalMark.POINT, DecimalMark.COMMA, options.decimal);
  }

  static Evidence ofDates(FileColumn column, ImportOptions options) {
    return new Evidence(column, DateOrder.DMY, DateOrder.MDY, options.dateOrder);
  }

  @Override
  public void add(Cell cell) {
    String text = cell.text().strip();
    String asFirst = first.read(text);
    String asSecond = second.read(text);
    balance += asFirst == null && asSecond == null ? -1 : 1;
    if (asFirst == null && asSecond == null) {
      unreadable = earlier(unreadable, cell);
    } else if (asSecond == null) {
      onlyFirst = earlier(onlyFirst, cell);
    } else if (asFirst == null) {
      onlySecond = earlier(onlySecond, cell);
    } else if (!asFirst.equals(asSecond)) {
      ambiguous = earlier(ambiguous, cell);
    }
  }

  /** The first value that is in neither notation. */
  Optional<Cell> unreadable() {
    return Optional.ofNullable(unreadable);
  }

  /** The readable values less the others. */
  long balance() {
    return balance;
  }

  /** The notation that some value needs, if there is one. */
  Optional<Notation> shown() throws BadInput {
    if (onlyFirst != null && onlySecond != null) {
      Cell later = onlyFirst.line() > onlySecond.line() ? onlyFirst : onlySecond;
      Cell sooner = onlyFirst.line() > onlySecond.line() ? onlySecond : onlyFirst;
      throw new BadInput(
          later,
          column,
          "%s is not written the same way as %s on line %s"
              .formatted(later.shown(), sooner.shown(), sooner.line()));
    }
    return Optional.ofNullable(onlyFirst != null ? first : onlySecond != null ? second : null);
  }

  /**
   * The column's notation.
   *
   * @param elsewhere what the rest of the file shows
   * @param commaDelimited whether commas divide the fields, which makes a lone point a decimal one
   */
  Notation settle(Set<Notation> elsewhere, boolean commaDelimited) throws BadInput {
    Optional<Notation> known = shown();
    Set<Notation> likely = new HashSet<>(elsewhere);
    if (known.isPresent() || ambiguous == null) {
      return known.or(() -> only(likely)).orElse(first);
    }
    String text = ambiguous.text().strip();
    if (commaDelimited && first == DecimalMark.POINT && text.indexOf('.') >= 0) {
      likely.add(first);
    }
    Optional<Notation> settled = only(likely);
    if (settled.isPresent()) {
      return settled.get();
    }
    throw new BadInput(
        ambiguous,
        column,
        "%s is %s with %s, and %s with %s. Say which"
            .formatted(
                ambiguous.shown(),
                first.read(text),
                first.option(),
                second.read(text),
                second.option()));
  }

  /** Nothing if both of the notations are among them, or neither is. */
  private Optional<Notation> only(Set<Notation> notations) {
    return notations.contains(first) == notations.contains(second)
        ? Optional.empty()
        : Optional.of(notations.contains(first) ? first : second);
  }

  private static Cell earlier(@Nullable Cell known, Cell next) {
    return known != null ? known : next;
  }
}
