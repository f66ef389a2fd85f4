package dev.tacitdb.cli.shell;

import dev.tacitdb.protocol.SqlState;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The few of psql's commands that the shell has. */
final class BackslashCommands {
  private static final String HELP =
      """
      \\d                list tables, views and sequences
      \\d NAME           describe a table or a view
      \\dt [PATTERN]     list tables; * and ? match any characters
      \\dv [PATTERN]     list views
      \\ds [PATTERN]     list sequences
      \\di [PATTERN]     list indexes
      \\i FILE           run a script
      \\echo TEXT        print a line
      \\timing [on|off]  show how long each statement takes
      \\x [on|off]       show each value on a line of its own
      \\?                show this help
      \\q                quit
      """;

  static final List<String> NAMES =
      HELP.lines().map(line -> line.split(" ", 2)[0]).distinct().toList();

  private final Shell shell;
  private final Listings listings;
  private final Output output;
  private @Nullable String restriction;
  private boolean quit;

  BackslashCommands(Shell shell, Listings listings, Output output) {
    this.shell = shell;
    this.listings = listings;
    this.output = output;
  }

  boolean hasQuit() {
    return quit;
  }

  void run(String text) throws IOException, SQLException {
    String[] words = text.strip().replaceFirst(";$", "").split("\\s+", 2);
    String argument = words.length > 1 ? words[1].strip() : "";
    if (restriction != null) {
      unrestrict(words[0], argument);
      return;
    }
    switch (words[0].replaceFirst("\\+$", "")) {
      case "\\d" -> listings.describe(argument);
      case "\\dt" -> listings.list(argument, Set.of(Listings.Kind.TABLE));
      case "\\dv" -> listings.list(argument, Set.of(Listings.Kind.VIEW));
      case "\\ds" -> listings.list(argument, Set.of(Listings.Kind.SEQUENCE));
      case "\\di" -> listings.indexes(argument);
      case "\\i" -> include(unquoted(argument));
      case "\\echo" -> output.line(unquoted(argument));
      case "\\timing" -> output.timing = toggle("Timing", output.timing, argument);
      case "\\x" -> output.expanded = toggle("Expanded display", output.expanded, argument);
      case "\\?" -> HELP.lines().forEach(output::line);
      case "\\q", "\\quit" -> quit = true;
      case "\\restrict" -> restriction = argument;
      default ->
          throw SqlState.FEATURE_NOT_SUPPORTED.exception(
              "The command " + words[0] + " is not supported. \\? lists those that are");
    }
    output.flush();
  }

  /** A dump sets a random key, so that no name or value in it can pass for a command. */
  private void unrestrict(String command, String key) throws IOException {
    if (!command.equals("\\unrestrict") || !key.equals(restriction)) {
      throw new IOException("After \\restrict, the only command is \\unrestrict with the same key");
    }
    restriction = null;
  }

  /** A script that fails does not leave the prompt restricted. */
  private void include(String file) throws IOException {
    if (file.isEmpty() || file.equals("-")) {
      throw new IOException("\\i needs the name of a file");
    }
    try {
      shell.runFile(Path.of(file));
    } finally {
      restriction = null;
    }
  }

  private boolean toggle(String setting, boolean now, String argument) throws IOException {
    boolean on =
        switch (argument.toLowerCase(Locale.ROOT)) {
          case "" -> !now;
          case "on" -> true;
          case "off" -> false;
          default -> throw new IOException(setting + " is on or off");
        };
    output.progress.note(setting + (on ? " is on." : " is off."));
    return on;
  }

  private static String unquoted(String argument) {
    return argument.replaceFirst("^'(.*)'$", "$1");
  }
}
