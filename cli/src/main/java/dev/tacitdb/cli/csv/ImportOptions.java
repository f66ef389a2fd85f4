package dev.tacitdb.cli.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** What a user can say about a file, where the file itself does not tell. */
public final class ImportOptions {
  @Option(names = "--create", description = "Create the table, with types that fit the values.")
  boolean create;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Such as windows-1252 or UTF-16. Default: UTF-8.")
  Charset encoding = UTF_8;

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      converter = Delimiter.class,
      description = "A character, or tab. Default: whichever of , ; | and tab the file uses.")
  @Nullable Character delimiter;

  @Option(
      names = "--skip",
      paramLabel = "N",
      converter = Count.class,
      description = "Leave out the first N lines, such as a title.")
  int skip;

  @Option(
      names = "--footer",
      paramLabel = "N",
      converter = Count.class,
      description = "Leave out the last N rows, such as totals.")
  @Nullable Integer footer;

  @Option(
      names = "--header",
      negatable = true,
      description =
          "Whether the first row names the columns, as is usual. If not, they are in the table's"
              + " order.")
  @Nullable Boolean header;

  @Option(
      names = "--ignore",
      paramLabel = "COLUMN",
      description = "Leave out a column of the file, by name or number. May be repeated.")
  List<String> ignored = new ArrayList<>();

  @Option(
      names = "--null",
      paramLabel = "TEXT",
      description = "A value that means NULL, such as n/a. May be repeated.")
  List<String> nulls = new ArrayList<>();

  @Option(
      names = "--decimal",
      paramLabel = "MARK",
      description = "point for 1,234.5 or comma for 1.234,5. Default: what the numbers show.")
  @Nullable DecimalMark decimal;

  @Option(
      names = "--date-order",
      paramLabel = "ORDER",
      description = "dmy for 31/01/2024 or mdy for 01/31/2024. Default: what the dates show.")
  @Nullable DateOrder dateOrder;

  @Option(
      names = "--raw",
      description = "Keep the apostrophe that export puts before a would-be formula.")
  boolean raw;

  @Option(
      names = "--find-row",
      description = "Look for the row that breaks a constraint. That shows the host its position.")
  boolean findRow;

  /** A TIMESTAMPTZ without an offset is in this machine's zone, as it is in a new session. */
  final ZonedDateTime clock = ZonedDateTime.now(ZoneId.systemDefault());

  boolean hasHeader() {
    return header == null || header;
  }

  /** Null for NULL. */
  @Nullable Cell value(Cell cell) {
    return cell.isNull() || nulls.contains(cell.text()) ? null : unguarded(cell);
  }

  Cell unguarded(Cell cell) {
    return raw || !FormulaGuard.isOn(cell.text())
        ? cell
        : new Cell(cell.line(), cell.text().substring(1), cell.quoted());
  }

  static final class Count implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      if (!text.matches("\\d{1,6}")) {
        throw new TypeConversionException("write a number from 0 to 999999");
      }
      return Integer.valueOf(text);
    }
  }
}
