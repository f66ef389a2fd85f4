package dev.tacitdb.cli.console;

import java.util.Locale;
import java.util.regex.Pattern;

/** A table's name as a user types it to a command. */
public final class TableName {
  private static final Pattern CAPITALS = Pattern.compile("[A-Z]+");

  private TableName() {}

  /** As in SQL, double quotes keep its capitals. Unlike in SQL, nothing else needs them. */
  public static String of(String typed) {
    String name = typed.replaceFirst("(?i)^public\\.", "");
    return name.matches("(?s)\".+\"")
        ? name.substring(1, name.length() - 1).replace("\"\"", "\"")
        : CAPITALS.matcher(name).replaceAll(run -> run.group().toLowerCase(Locale.ROOT));
  }
}
