package dev.tacitdb.cli.console;

import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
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

  /** The message of a file system's exception may be only a path, and its class says the rest. */
  public static String failure(Exception failure) {
    String message = String.valueOf(failure.getMessage());
    if (failure instanceof NoSuchFileException) {
      message = "There is no file " + message;
    } else if (failure instanceof AccessDeniedException) {
      message = "You have no permission for " + message;
    } else if (failure instanceof NotDirectoryException) {
      message += " is not a folder";
    } else if (failure instanceof FileAlreadyExistsException) {
      message += " exists already";
    } else if (failure instanceof FileSystemException other && other.getReason() == null) {
      message = other.toString();
    }
    return of(message);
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
