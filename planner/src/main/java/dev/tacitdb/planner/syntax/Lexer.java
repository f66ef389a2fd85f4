package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.generated.GrammarConstants;
import dev.tacitdb.planner.syntax.generated.GrammarTokenManager;
import dev.tacitdb.planner.syntax.generated.SimpleCharStream;
import dev.tacitdb.planner.syntax.generated.Token;
import dev.tacitdb.planner.syntax.generated.TokenMgrError;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import java.io.CharArrayReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Makes the grammar's tokens by PostgreSQL's rules. Calcite's lexer has other rules for comments,
 * strings and names, so it gets a copy of the text with those blanked out, and finds only keywords,
 * numbers and operators.
 */
final class Lexer {
  /** In the copy, where a token begins that is already made. Calcite has a token for it. */
  private static final char MARK = '\u0007';

  private static final Pattern EXPONENT = Pattern.compile("[eE][-+]?\\d+\\b");

  /** Calcite looks to the end of such a run from each token in it, and reads a number as slowly. */
  private static final int MAX_RUN_CHARS = 4096;

  private record Made(int kind, String image, int length) {}

  private final String sql;
  private final char[] copy;
  private final Deque<Made> made = new ArrayDeque<>();
  private final List<String> hintComments = new ArrayList<>();
  private final SimpleCharStream characters;
  private final GrammarTokenManager calcite;

  Lexer(String sql) {
    this.sql = sql;
    this.copy = sql.toCharArray();
    for (int start = 0; start < copy.length; ) {
      start = take(start, Lexeme.at(sql, start));
    }
    checkRuns();
    characters = new SimpleCharStream(new CharArrayReader(copy), 1, 1);
    calcite = new GrammarTokenManager(characters, GrammarConstants.DQID);
  }

  /** What is in each comment that opens with a plus sign. */
  List<String> hintComments() {
    return hintComments;
  }

  /** Every string comes in plain quotes, and every name that is not a plain word in double ones. */
  Token next() {
    try {
      Token token = calcite.getNextToken();
      if (token.kind == GrammarConstants.BEL) {
        Made real = made.remove();
        token.kind = real.kind();
        token.image = real.image();
        token.endColumn = token.beginColumn + real.length() - 1;
      }
      return token;
    } catch (TokenMgrError e) {
      throw error(characters.getBeginLine(), characters.getBeginColumn(), "a stray character");
    }
  }

  /** Gives the index past what it has taken. */
  private int take(int start, Lexeme lexeme) {
    int end = lexeme.end();
    switch (lexeme.kind()) {
      case SYMBOL -> checkSymbol(start);
      case SPACE, COMMENT, END -> blank(start, end);
      case HINT -> {
        hintComments.add(sql.substring(start + "/*+".length(), end - "*/".length()));
        blank(start, end);
      }
      case WORD -> word(start, end);
      case QUOTED_NAME -> name(body(start, lexeme), start, end);
      case STRING, ESCAPE_STRING, DOLLAR_STRING -> string(body(start, lexeme), start, end);
      case UNICODE_NAME, UNICODE_STRING -> end = unicode(start, lexeme);
      case BIT_STRING -> throw Refusal.unsupported("A bit string");
      case UNCLOSED -> throw error(start, "a quote or a comment is not closed");
    }
    return end;
  }

  private void word(int start, int end) {
    if (start > 0
        && Character.isDigit(copy[start - 1])
        && !EXPONENT.matcher(sql).region(start, sql.length()).lookingAt()) {
      throw error(start, "a number runs into a name");
    }
    if (!isPlain(start, end)) {
      name(Unquoting.folded(sql.substring(start, end)), start, end);
    }
  }

  private int unicode(int start, Lexeme lexeme) {
    int end = lexeme.end();
    String escape = "\\";
    int word = skipBlanks(end);
    int wordEnd = Lexeme.at(sql, word).end();
    if (sql.substring(word, wordEnd).equalsIgnoreCase("uescape")) {
      int quote = skipBlanks(wordEnd);
      Lexeme string = Lexeme.at(sql, quote);
      escape = string.kind() == Lexeme.Kind.STRING ? body(quote, string) : "";
      end = string.end();
    }
    String text = Unquoting.unicode(body(start, lexeme), escape);
    if (lexeme.kind() == Lexeme.Kind.UNICODE_NAME) {
      name(text, start, end);
    } else {
      string(text, start, end);
    }
    return end;
  }

  private void checkSymbol(int index) {
    if (copy[index] == '$' && index + 1 < copy.length && Character.isDigit(copy[index + 1])) {
      throw Refusal.unsupported("A numbered parameter, in the place of a question mark,");
    }
    if (copy[index] == '$' || copy[index] == MARK || sql.startsWith("//", index)) {
      throw error(index, "a stray character");
    }
  }

  private void checkRuns() {
    int run = 0;
    for (char character : copy) {
      run = Character.isLetterOrDigit(character) || "_.:-".indexOf(character) >= 0 ? run + 1 : 0;
      if (run > MAX_RUN_CHARS) {
        throw Refusal.tooComplex(
            "it has a number or a dotted name of over " + MAX_RUN_CHARS + " characters");
      }
    }
  }

  private boolean isPlain(int start, int end) {
    for (int i = start; i < end; i++) {
      if (copy[i] >= 0x80 || copy[i] == '$') {
        return false;
      }
    }
    return end - start <= Catalog.MAX_NAME_BYTES;
  }

  private int skipBlanks(int from) {
    int next = from;
    for (Lexeme blank = Lexeme.at(sql, next); blank.isBlank(); blank = Lexeme.at(sql, next)) {
      next = blank.end();
    }
    return next;
  }

  private String body(int start, Lexeme lexeme) {
    return Unquoting.body(sql.substring(start, lexeme.end()), lexeme.kind());
  }

  private void name(String name, int start, int end) {
    put(GrammarConstants.QUOTED_IDENTIFIER, quoted(Unquoting.cut(name), "\""), start, end);
  }

  private void string(String text, int start, int end) {
    put(GrammarConstants.QUOTED_STRING, quoted(text, "'"), start, end);
  }

  static String quoted(String text, String quote) {
    return quote + text.replace(quote, quote + quote) + quote;
  }

  private void put(int kind, String image, int start, int end) {
    made.add(new Made(kind, image, end - start));
    blank(start, end);
    copy[start] = MARK;
  }

  /** Keeps the lines and the columns of what follows. */
  private void blank(int start, int end) {
    for (int i = start; i < end; i++) {
      copy[i] = copy[i] == '\n' || copy[i] == '\r' ? copy[i] : ' ';
    }
  }

  private Refusal error(int index, String cause) {
    long line = 1 + sql.chars().limit(index).filter(character -> character == '\n').count();
    return error(line, index - sql.lastIndexOf('\n', index), cause);
  }

  private static Refusal error(long line, int column, String cause) {
    return new Refusal(
        SqlState.SYNTAX_ERROR,
        "Syntax error at line %d, column %d: %s".formatted(line, column, cause));
  }
}
