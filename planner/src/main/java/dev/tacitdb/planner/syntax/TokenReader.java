package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.generated.GrammarConstants;
import dev.tacitdb.planner.syntax.generated.Token;
import dev.tacitdb.protocol.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.SqlParserUtil;

/**
 * Reads a statement word by word. Unlike the grammar's, its errors quote nothing, because any part
 * of a mistyped statement about users could be a password.
 */
final class TokenReader {
  private final Tokens tokens;
  private int position;

  TokenReader(Tokens tokens) {
    this(tokens, 0);
  }

  TokenReader(Tokens tokens, int position) {
    this.tokens = tokens;
    this.position = position;
  }

  int position() {
    return position;
  }

  /** The next token, as {@link Tokens#word} gives it. */
  String peek() {
    return tokens.word(position);
  }

  /** Those that have not been read. */
  Tokens rest() {
    return tokens.from(position);
  }

  /** Whether these words, with spaces between them, come next. */
  boolean at(String phrase) {
    int next = position;
    for (String word : phrase.split(" ", -1)) {
      if (word.isEmpty() || !tokens.word(next++).equals(word)) {
        return false;
      }
    }
    return true;
  }

  boolean accept(String phrase) {
    boolean found = at(phrase);
    position += found ? phrase.split(" ", -1).length : 0;
    return found;
  }

  void expect(String phrase) {
    if (!accept(phrase)) {
      throw expected(phrase.toUpperCase(Locale.ROOT));
    }
  }

  /** Takes the next token, whatever it is, as {@link #peek} gives it. */
  String next() {
    if (atEnd()) {
      throw expected("more");
    }
    return tokens.word(position++);
  }

  /** Throws if one of these phrases comes next. */
  void refuse(List<String> phrases) {
    for (String phrase : phrases) {
      if (at(phrase)) {
        throw Refusal.unsupported(phrase.toUpperCase(Locale.ROOT));
      }
    }
  }

  boolean atEnd() {
    return at(";") || position == tokens.size() - 1;
  }

  void expectEnd() {
    if (!atEnd()) {
      throw expected("the end of the statement");
    }
    if (position + 2 < tokens.size()) {
      throw UnsupportedSyntax.severalStatements();
    }
  }

  /** One item or more, with commas between them. */
  <T> List<T> list(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (accept(","));
    return List.copyOf(items);
  }

  boolean atName() {
    return isName(position);
  }

  /** Whether the token after the next is a name. */
  boolean nameFollows() {
    return isName(position + 1);
  }

  String name() {
    if (isQuotedName(position)) {
      String quoted = tokens.get(position++).image;
      return SqlParserUtil.stripQuotes(quoted, "\"", "\"", "\"\"", Casing.UNCHANGED);
    }
    if (!Keywords.isName(tokens, position)) {
      throw expected("a name");
    }
    return tokens.word(position++);
  }

  /** The name of a table, an index or a sequence, without its schema. */
  String relation() {
    List<String> names = new ArrayList<>();
    do {
      names.add(name());
    } while (accept("."));
    return Names.table(new SqlIdentifier(names, SqlParserPos.ZERO));
  }

  long integer() {
    String sign = accept("-") ? "-" : accept("+") ? "+" : "";
    if (tokens.get(position).kind != GrammarConstants.UNSIGNED_INTEGER_LITERAL) {
      throw expected("a whole number");
    }
    try {
      return Long.parseLong(sign + tokens.word(position++));
    } catch (NumberFormatException e) {
      throw new Refusal(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "A number does not fit a BIGINT");
    }
  }

  /** The text of an expression, which ends at a comma, a parenthesis or one of these words. */
  String expression(Set<String> followers) {
    int start = position;
    for (int depth = 0; !atEnd(); position++) {
      String word = peek();
      boolean follows = followers.contains(word) && position > start && !isOperator(position - 1);
      if (depth == 0 && (word.equals(",") || word.equals(")") || follows)) {
        break;
      }
      if (word.equals("select")) {
        throw Refusal.unsupported("A subquery in a CHECK, a DEFAULT or a generated column");
      }
      depth += word.equals("(") || word.equals("case") ? 1 : 0;
      depth -= word.equals(")") || word.equals("end") ? 1 : 0;
    }
    if (position == start) {
      throw expected("an expression");
    }
    int count = position - start;
    position = start;
    return text(count);
  }

  String string() {
    if (!at("'")) {
      throw expected("a string in single quotes");
    }
    return SqlParserUtil.parseString(tokens.get(position++).image);
  }

  /** The SQL of the next so many tokens. It lexes to the same tokens again. */
  String text(int count) {
    var text = new StringBuilder();
    for (int end = position + count; position < end; position++) {
      text.append(text.isEmpty() ? "" : gapBefore(position)).append(tokens.get(position).image);
    }
    return text.toString();
  }

  /**
   * The tokens before the first that ends a clause, outside any parentheses that they open.
   *
   * @param ends of all the tokens, and a position among them
   */
  Tokens until(BiPredicate<Tokens, Integer> ends) {
    int start = position;
    int depth = start == 0 ? 0 : tokens.depth(start - 1);
    while (!atEnd()
        && tokens.depth(position) >= depth
        && !(tokens.depth(position) == depth && ends.test(tokens, position))) {
      position++;
    }
    return tokens.between(start, position);
  }

  Refusal expected(String what) {
    return expected(tokens.get(position), what);
  }

  static Refusal expected(Token token, String what) {
    String place =
        token.kind == GrammarConstants.EOF
            ? "the end of the statement"
            : "line %d, column %d".formatted(token.beginLine, token.beginColumn);
    return new Refusal(SqlState.SYNTAX_ERROR, "Syntax error at " + place + ": expected " + what);
  }

  private boolean isOperator(int place) {
    return tokens.word(place).matches("[-+*/%|=<>]+");
  }

  private String gapBefore(int place) {
    Token before = tokens.get(place - 1);
    Token token = tokens.get(place);
    if (before.endLine != token.beginLine) {
      return "\n";
    }
    return before.endColumn + 1 == token.beginColumn ? "" : " ";
  }

  private boolean isName(int place) {
    return isQuotedName(place) || Keywords.isName(tokens, place);
  }

  private boolean isQuotedName(int place) {
    return tokens.get(place).kind == GrammarConstants.QUOTED_IDENTIFIER;
  }
}
