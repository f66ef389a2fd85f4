package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.SessionCommand;
import dev.tacitdb.planner.error.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** SET, RESET, SHOW, and a SELECT of nothing but set_config. */
record SettingSyntax(TokenReader reader) {
  private static final Set<String> FIRST_WORDS = Words.of("set reset show");
  private static final Map<String, String> PHRASES =
      Map.of(
          "time zone", "timezone",
          "transaction isolation level", "transaction_isolation",
          "all", SessionCommand.ALL);
  private static final String SET_CONFIG = "set_config ( ' , ' ,";

  static boolean begins(Tokens tokens) {
    if (!tokens.word(0).equals("select")) {
      return FIRST_WORDS.contains(tokens.word(0));
    }
    var reader = new TokenReader(tokens);
    reader.expect("select");
    reader.accept("pg_catalog .");
    return reader.accept(SET_CONFIG)
        && (reader.accept("true )") || reader.accept("false )"))
        && reader.atEnd();
  }

  SessionCommand parse() {
    if (reader.accept("show")) {
      return new SessionCommand.Show(name());
    }
    if (reader.accept("reset")) {
      return new SessionCommand.Set(name(), null, false, false);
    }
    return reader.accept("set") ? set() : setConfig();
  }

  private SessionCommand set() {
    reader.refuse(List.of("constraints", "role", "session authorization"));
    boolean local = !reader.accept("session") && reader.accept("local");
    if (reader.accept("time zone")) {
      return new SessionCommand.Set("timezone", zone(), local, false);
    }
    String name =
        reader.accept("names")
            ? "client_encoding"
            : reader.accept("schema") ? "search_path" : assigned();
    String value = reader.accept("default") ? null : value(name);
    return new SessionCommand.Set(name, value, local, false);
  }

  private String value(String name) {
    boolean names = name.equalsIgnoreCase("search_path");
    return reader.list(this::item).stream()
        .map(item -> names && !item.isEmpty() ? Names.quoted(item) : item)
        .collect(Collectors.joining(", "));
  }

  private SessionCommand setConfig() {
    reader.expect("select");
    reader.accept("pg_catalog .");
    reader.expect("set_config (");
    String name = reader.string();
    reader.expect(",");
    String value = reader.string();
    boolean local = !reader.accept(", false )") && reader.accept(", true )");
    return new SessionCommand.Set(name, value, local, true);
  }

  private String assigned() {
    String name = dottedName();
    if (reader.at("from current")) {
      throw Refusal.unsupported("SET ... FROM CURRENT");
    }
    if (!reader.accept("to")) {
      reader.expect("=");
    }
    return name;
  }

  private String name() {
    reader.refuse(List.of("session authorization"));
    for (var phrase : PHRASES.entrySet()) {
      if (reader.accept(phrase.getKey())) {
        return phrase.getValue();
      }
    }
    return dottedName();
  }

  private String dottedName() {
    var name = new StringBuilder(reader.name());
    while (reader.accept(".")) {
      name.append('.').append(reader.name());
    }
    return name.toString();
  }

  private @Nullable String zone() {
    if (reader.accept("default") || reader.accept("local")) {
      return null;
    }
    if (!reader.accept("interval")) {
      return item();
    }
    String offset = reader.string();
    boolean hours = !reader.accept("hour to minute") && reader.accept("hour");
    return "interval " + offset + (hours && !offset.contains(":") ? " hours" : "");
  }

  private String item() {
    if (reader.at("'")) {
      return reader.string();
    }
    String sign = reader.accept("-") ? "-" : reader.accept("+") ? "+" : "";
    String word = reader.peek();
    if (word.matches("[\\d.]+|on|true|false")) {
      reader.expect(word);
      return sign + word;
    }
    return sign + reader.name();
  }
}
