package dev.tacitdb.flyway;

import java.io.IOException;
import java.util.regex.Pattern;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.parser.Parser;
import org.flywaydb.core.internal.parser.ParserContext;
import org.flywaydb.core.internal.parser.ParsingContext;
import org.flywaydb.core.internal.parser.PeekingReader;
import org.flywaydb.core.internal.parser.Token;
import org.flywaydb.core.internal.parser.TokenType;

/** Adds the strings that Flyway's own splitter does not know, since they can hold a semicolon. */
final class TacitParser extends Parser {
  /** Enough to see the whole of a dollar quote's tag. */
  private static final int LOOKAHEAD = 32;

  private static final Pattern OPENING = Pattern.compile("[eE]'|\\$([\\p{L}_][\\p{L}\\d_]*)?\\$");

  TacitParser(Configuration configuration, ParsingContext context) {
    super(configuration, context, LOOKAHEAD);
  }

  @Override
  protected boolean isAlternativeStringLiteral(String ahead) {
    return OPENING.matcher(ahead).lookingAt();
  }

  @Override
  protected Token handleAlternativeStringLiteral(
      PeekingReader reader, ParserContext context, int position, int line, int column)
      throws IOException {
    if (reader.read() == '$') {
      String tag = "$" + reader.readUntilIncluding('$');
      reader.swallowUntilExcluding(tag);
      reader.swallow(tag.length());
    } else {
      reader.swallow();
      reader.swallowUntilIncludingWithEscape('\'', true, '\\');
    }
    return new Token(
        TokenType.STRING, position, line, column, null, null, context.getParensDepth());
  }
}
