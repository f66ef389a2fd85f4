package dev.tacitdb.planner.syntax;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;

/**
 * The question marks of a statement that stand for arrays, as in {@code id = ANY (?)}. Each is
 * spelled out with a question mark for each item, so that it runs as an IN list does.
 */
public final class ArrayParameters {
  /** The words before one. SELECT ALL and its like have no operator. */
  private static final Pattern BEFORE =
      Pattern.compile("(?:[=<>~*]|\\bi?like) (?:any|all|some) \\((?: cast \\()?$");

  private static final int WORDS_BEFORE = 5;

  private record Mark(int offset, boolean isArray) {}

  private final String sql;
  private final List<Mark> marks = new ArrayList<>();
  private final boolean empty;

  /** A malformed statement is left for the parser. */
  public ArrayParameters(String sql) {
    this.sql = sql;
    List<String> recent = new ArrayList<>(Collections.nCopies(WORDS_BEFORE, ""));
    int last = sql.lastIndexOf('?');
    for (int start = 0; start <= last; ) {
      Lexeme lexeme = Lexeme.at(sql, start);
      if (!lexeme.isBlank() && lexeme.kind() != Lexeme.Kind.HINT) {
        if (sql.charAt(start) == '?') {
          marks.add(new Mark(start, BEFORE.matcher(String.join(" ", recent)).find()));
        }
        recent.remove(0);
        recent.add(sql.substring(start, lexeme.end()).toLowerCase(Locale.ROOT));
      }
      start = lexeme.end();
    }
    empty = marks.stream().noneMatch(Mark::isArray);
  }

  public boolean isEmpty() {
    return empty;
  }

  /** Of a question mark, counted from 0. */
  public boolean isArray(int parameter) {
    return parameter < marks.size() && marks.get(parameter).isArray();
  }

  /** The function gives the length of the array for a question mark. */
  public String spelledOut(IntUnaryOperator lengths) {
    var text = new StringBuilder();
    int copied = 0;
    for (int parameter = 0; parameter < marks.size(); parameter++) {
      if (isArray(parameter)) {
        String items = String.join(", ", Collections.nCopies(lengths.applyAsInt(parameter), "?"));
        int offset = marks.get(parameter).offset();
        text.append(sql, copied, offset).append(items.isEmpty() ? "'{}'" : "ARRAY[" + items + "]");
        copied = offset + 1;
      }
    }
    return text.append(sql, copied, sql.length()).toString();
  }
}
