package dev.tacitdb.planner.hint;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Makes a hint of its names and parentheses, which are balanced. */
final class HintArguments {
  private final Hint.Kind kind;
  private final List<String> words;
  private final String text;
  private final List<Hint.Join> joins = new ArrayList<>();
  private int position;

  HintArguments(Hint.Kind kind, List<String> words, String text) {
    this.kind = kind;
    this.words = words;
    this.text = text.strip();
  }

  Hint read() {
    return switch (kind.topic()) {
      case PATH -> path();
      case JOIN_ORDER -> leading();
      case JOIN_METHOD -> {
        require(words.size() != 1, "two tables or more, or none");
        yield hint(names(words), List.of(), "");
      }
      case SELECT, REVEAL, GROUPING, FUSION -> point();
      case ORDER_REUSE, PLAIN -> {
        require(words.isEmpty(), "no arguments");
        yield hint(List.of(), List.of(), "");
      }
    };
  }

  private Hint path() {
    List<String> names = names(words);
    if (kind == Hint.Kind.INDEX_SCAN && names.size() == 2) {
      return hint(names.subList(0, 1), List.of(), names.get(1));
    }
    require(
        names.size() == 1 || (kind == Hint.Kind.SEQ_SCAN && names.isEmpty()),
        kind == Hint.Kind.INDEX_SCAN ? "one table, and perhaps one index" : "one table");
    return hint(names, List.of(), "");
  }

  private Hint point() {
    List<String> tables = words.stream().takeWhile(word -> !isAfter(word)).toList();
    List<Hint.Stage> stages = new ArrayList<>();
    for (int at = tables.size(); at < words.size(); at += 2) {
      String word = at + 1 < words.size() ? words.get(at + 1) : "";
      List<Hint.Stage> stage =
          Arrays.stream(Hint.Stage.values()).filter(s -> s.name().equalsIgnoreCase(word)).toList();
      require(
          !tables.isEmpty() && isAfter(words.get(at)) && !stage.isEmpty(),
          "tables, and then perhaps AFTER GROUP, AFTER LIMIT or AFTER UNION");
      stages.addAll(stage);
    }
    return hint(names(tables), stages, "");
  }

  private static boolean isAfter(String word) {
    return word.equalsIgnoreCase("after");
  }

  private Hint leading() {
    require(words.size() > 1, "two tables or more");
    List<String> tables = side();
    while (position < words.size()) {
      tables = join(tables, side(), false);
    }
    return hint(tables, List.of(), "");
  }

  private List<String> side() {
    String word = words.get(position++);
    require(!word.equals(")"), "two sides in each inner pair of parentheses");
    if (!word.equals("(")) {
      return names(List.of(word));
    }
    List<String> both = join(side(), side(), true);
    require(words.get(position++).equals(")"), "two sides in each inner pair of parentheses");
    return both;
  }

  private List<String> join(List<String> left, List<String> right, boolean sided) {
    joins.add(new Hint.Join(left, right, sided));
    return Stream.concat(left.stream(), right.stream()).toList();
  }

  private List<String> names(List<String> written) {
    require(!written.contains("("), "no inner parentheses");
    return written.stream()
        .map(
            word ->
                word.startsWith("\"")
                    ? word.substring(1, word.length() - 1).replace("\"\"", "\"")
                    : word.toLowerCase(Locale.ROOT))
        .toList();
  }

  private Hint hint(List<String> tables, List<Hint.Stage> after, String index) {
    require(Set.copyOf(tables).size() == tables.size(), "each table once");
    return new Hint(kind, tables, after, index, List.copyOf(joins), text);
  }

  private void require(boolean condition, String form) {
    if (!condition) {
      throw new Refusal(
          SqlState.SYNTAX_ERROR, "The hint " + text + " is malformed: it takes " + form);
    }
  }
}
