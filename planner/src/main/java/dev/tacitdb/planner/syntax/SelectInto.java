package dev.tacitdb.planner.syntax;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** SELECT ... INTO is another spelling of CREATE TABLE AS. */
final class SelectInto {
  private static final Set<String> BEFORE_LABEL = Words.of("as .");

  private SelectInto() {}

  /** The SQL of that statement. Empty for any other. */
  static Optional<String> asCreateTable(Tokens tokens) {
    boolean selects = false;
    boolean isQuery = tokens.word(0).equals("select") || tokens.word(0).equals("with");
    for (int at = 0; isQuery && at < tokens.size(); at++) {
      if (tokens.depth(at) > 0 || BEFORE_LABEL.contains(tokens.word(at - 1))) {
        continue;
      }
      if (tokens.word(at).equals("into") && selects) {
        return Optional.of(respelled(new TokenReader(tokens), at));
      }
      selects |= tokens.word(at).equals("select");
      isQuery =
          !tokens.isFromClause(at) && (selects || !WriteSyntax.VERBS.contains(tokens.word(at)));
    }
    return Optional.empty();
  }

  private static String respelled(TokenReader reader, int into) {
    String before = reader.text(into);
    reader.expect("into");
    if (!reader.atEnd() && (reader.nameFollows() || reader.at(reader.peek() + " table"))) {
      reader.refuse(List.of("temp", "temporary", "unlogged", "local", "global"));
    }
    reader.accept("table");
    String table = Names.quoted(Names.defined(reader));
    return "CREATE TABLE %s AS %s %s"
        .formatted(table, before, reader.text(reader.rest().size() - 1));
  }
}
