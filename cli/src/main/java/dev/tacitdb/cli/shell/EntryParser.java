package dev.tacitdb.cli.shell;

import dev.tacitdb.planner.syntax.Script;
import java.io.IOException;
import java.io.StringReader;
import java.sql.SQLException;
import java.util.regex.Pattern;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.impl.DefaultParser;

/** Tells the line editor where words begin, and whether an entry needs another line. */
final class EntryParser extends DefaultParser {
  static final Pattern QUIT = Pattern.compile("(?i)\\s*(quit|exit)[\\s;]*");
  static final Pattern HELP = Pattern.compile("(?i)\\s*help[\\s;]*");

  EntryParser() {
    setQuoteChars(new char[0]);
    setEscapeChars(null);
  }

  @Override
  public ParsedLine parse(String line, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE && !isComplete(line)) {
      throw new EOFError(-1, cursor, "The statement has no end", ";");
    }
    return super.parse(line, cursor, context);
  }

  @Override
  public boolean isDelimiterChar(CharSequence buffer, int position) {
    return super.isDelimiterChar(buffer, position)
        || "(),.;=<>+-*/|".indexOf(buffer.charAt(position)) >= 0;
  }

  private static boolean isComplete(String entry) {
    var script = new Script(new StringReader(entry));
    try {
      for (Script.Piece piece; (piece = script.next()) != null; ) {
        if (!piece.complete()) {
          return QUIT.matcher(entry).matches() || HELP.matcher(entry).matches();
        }
      }
      return true;
    } catch (IOException | SQLException reportedWhenItRuns) {
      return true;
    }
  }
}
