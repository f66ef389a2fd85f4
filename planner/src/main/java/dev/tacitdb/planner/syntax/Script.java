package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.error.Refusal;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits a script into statements as it arrives. It holds one statement at a time. */
public final class Script {
  private static final int READ_CHARS = 4096;

  /** pg_dump writes these two commands of psql's around a dump. */
  private static final Pattern DUMP_GUARD = Pattern.compile("\\\\(un)?restrict\\b.*");

  private final Reader reader;
  private final char[] block = new char[READ_CHARS];
  private final StringBuilder buffer = new StringBuilder();
  private int taken;
  private int line = 1;
  private boolean ended;

  /**
   * A statement without its semicolon, or a line that has a backslash where one would start.
   *
   * @param line of the script, on which it starts
   * @param complete whether it ended before the script did
   */
  public record Piece(String text, int line, boolean complete) {}

  public Script(Reader reader) {
    this.reader = reader;
  }

  /** The statements in a string, none of which is empty. */
  public static List<String> split(String sql) throws SQLException {
    var script = new Script(new StringReader(sql));
    List<String> statements = new ArrayList<>();
    try {
      for (Piece piece = script.readPiece(); piece != null; piece = script.readPiece()) {
        if (!DUMP_GUARD.matcher(piece.text()).matches()) {
          statements.add(piece.text());
        }
      }
    } catch (Refusal refusal) {
      throw refusal.toSqlException();
    }
    return statements;
  }

  /** Null at the end. It waits for no input past the piece that it gives. */
  public @Nullable Piece next() throws IOException, SQLException {
    return reading(this::readPiece);
  }

  private @Nullable Piece readPiece() {
    skipBlanks();
    int firstLine = line;
    if (peek(0) == Lexeme.NOTHING) {
      return null;
    }
    if (peek(0) == '\\') {
      return new Piece(readLine(), firstLine, true);
    }
    int end = 0;
    int depth = 0;
    while (peek(end) != Lexeme.NOTHING && (peek(end) != ';' || depth > 0)) {
      depth += peek(end) == '(' ? 1 : peek(end) == ')' ? -1 : 0;
      end = Lexeme.at(this::peek, end).end();
    }
    String text = take(end);
    boolean complete = peek(0) == ';';
    take(complete ? 1 : 0);
    return new Piece(text, firstLine, complete);
  }

  private void skipBlanks() {
    while (true) {
      Lexeme lexeme = Lexeme.at(this::peek, 0);
      if (!lexeme.isBlank() && peek(0) != ';') {
        return;
      }
      take(lexeme.end());
    }
  }

  private String readLine() {
    String text = take(Lexeme.lineEnd(this::peek, 0));
    take(peek(0) == '\r' ? 1 : 0);
    take(peek(0) == '\n' ? 1 : 0);
    return text;
  }

  private String take(int count) {
    String text = buffer.substring(taken, taken + count);
    taken += count;
    for (int i = 0; i < count; i++) {
      line += text.charAt(i) == '\n' ? 1 : 0;
    }
    return text;
  }

  private int peek(int ahead) {
    if (ahead > Limits.STATEMENT_CHARS) {
      throw Parser.tooLong();
    }
    while (!ended && taken + ahead >= buffer.length()) {
      fill();
    }
    return taken + ahead < buffer.length() ? buffer.charAt(taken + ahead) : Lexeme.NOTHING;
  }

  private void fill() {
    buffer.delete(0, taken);
    taken = 0;
    try {
      int count = reader.read(block);
      ended = count < 0;
      buffer.append(block, 0, Math.max(count, 0));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static <T> @Nullable T reading(Supplier<@Nullable T> read)
      throws IOException, SQLException {
    try {
      return read.get();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (Refusal refusal) {
      throw refusal.toSqlException();
    }
  }
}
