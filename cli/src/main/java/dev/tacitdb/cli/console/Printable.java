package dev.tacitdb.cli.console;

import java.nio.file.FileSystemException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes data safe to show: a control character in it must not steer the terminal. */
public final class Printable {
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private Printable() {}

  public static String of(String text) {
    return CONTROL
        .matcher(text)
        .replaceAll(control -> Matcher.quoteReplacement(escape(control.group().charAt(0))));
  }

  /** The message of a file system's exception is only a path, and its class says the rest. */
  public static String failure(Exception failure) {
    return of(
        String.valueOf(failure instanceof FileSystemException ? failure : failure.getMessage()));
  }

  /** Such as "1 row" or "1,200 rows". */
  public static String count(long count, String thing) {
    return String.format(Locale.ROOT, "%,d %s%s", count, thing, count == 1 ? "" : "s");
  }

  private static String escape(char control) {
    return switch (control) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> "\\x%02X".formatted((int) control);
    };
  }
}
