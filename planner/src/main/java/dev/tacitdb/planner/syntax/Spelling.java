package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.syntax.generated.Token;
import java.util.ArrayList;
import java.util.List;

/** The tokens that the grammar will see. */
final class Spelling {
  private final List<Token> tokens = new ArrayList<>();

  List<Token> tokens() {
    return tokens;
  }

  void keep(Token token) {
    tokens.add(token);
  }

  /** Keywords and punctuation, which errors report as the token in whose place they stand. */
  void add(Token place, int... kinds) {
    for (int kind : kinds) {
      add(kind, place.image, place);
    }
  }

  void add(int kind, String image, Token place) {
    var token = new Token();
    token.kind = kind;
    token.image = image;
    token.beginLine = place.beginLine;
    token.endLine = place.beginLine;
    token.beginColumn = place.beginColumn;
    token.endColumn = place.beginColumn;
    tokens.add(token);
  }
}
