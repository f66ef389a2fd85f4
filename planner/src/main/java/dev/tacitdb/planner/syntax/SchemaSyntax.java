package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Parses the statements that act on the schema. */
record SchemaSyntax(TokenReader reader) {
  private static final Set<String> KINDS = Words.of("table index sequence view");

  static boolean begins(Tokens tokens) {
    String kind = tokens.word(1);
    return switch (tokens.word(0)) {
      case "create" ->
          KINDS.contains(kind)
              || kind.equals("unique")
              || kind.equals("schema")
              || (kind.equals("or") && tokens.word(3).equals("view"));
      case "drop" -> KINDS.contains(kind);
      case "alter" -> KINDS.contains(kind) || kind.equals("schema");
      case "reindex" -> kind.equals("table") || kind.equals("index");
      case "truncate", "comment" -> true;
      default -> false;
    };
  }

  Statement parse() {
    String verb = reader.next();
    Statement statement =
        switch (verb) {
          case "create" -> new CreateSyntax(reader).parse();
          case "drop" -> drop();
          case "alter" -> alter();
          case "truncate" -> truncate();
          case "comment" -> comment();
          default -> reindex();
        };
    reader.expectEnd();
    return statement;
  }

  static boolean cascades(TokenReader reader) {
    return !reader.accept("restrict") && reader.accept("cascade");
  }

  private Statement reindex() {
    Statement.Kind kind = kind();
    reader.accept("concurrently");
    return new Statement.Reindex(kind, Names.defined(reader));
  }

  private Statement drop() {
    Statement.Kind kind = kind();
    if (kind == Statement.Kind.INDEX) {
      reader.accept("concurrently");
    }
    boolean ifExists = reader.accept("if exists");
    return new Statement.Drop(
        kind, reader.list(() -> Names.defined(reader)), ifExists, cascades(reader));
  }

  private Statement alter() {
    if (!reader.accept("schema")) {
      return new AlterSyntax(reader, kind()).parse();
    }
    Names.requirePublic(reader.name());
    if (!AlterSyntax.acceptOwner(reader)) {
      throw Refusal.unsupported("ALTER SCHEMA, other than to set its owner,");
    }
    return new Statement.Empty();
  }

  private Statement truncate() {
    reader.accept("table");
    List<String> tables = reader.list(this::truncated);
    boolean restarts = !reader.accept("continue identity") && reader.accept("restart identity");
    return new Statement.Truncate(tables, restarts, cascades(reader));
  }

  private String truncated() {
    reader.accept("only");
    String table = Names.defined(reader);
    reader.accept("*");
    return table;
  }

  private Statement comment() {
    reader.expect("on");
    Statement.Subject subject = subject();
    reader.expect("is");
    String text = reader.accept("null") ? "" : reader.string();
    return new Statement.Comment(subject, text.isEmpty() ? null : text);
  }

  private Statement.Subject subject() {
    if (KINDS.contains(reader.peek())) {
      return new Statement.Named(kind(), Names.defined(reader));
    }
    if (reader.accept("column")) {
      List<String> names = Names.qualifiedColumn(reader);
      return new Statement.ColumnOf(names.get(0), names.get(1));
    }
    if (reader.accept("constraint")) {
      String name = reader.name();
      reader.expect("on");
      return new Statement.ConstraintOf(Names.defined(reader), name);
    }
    if (!reader.accept("schema")) {
      throw Refusal.unsupported("COMMENT ON " + reader.peek().toUpperCase(Locale.ROOT));
    }
    Names.requirePublic(reader.name());
    return new Statement.TheSchema();
  }

  private Statement.Kind kind() {
    String word = reader.next();
    return Statement.Kind.valueOf(word.toUpperCase(Locale.ROOT));
  }
}
