package dev.tacitdb.planner.syntax;

import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Parses VACUUM and ANALYZE. No option or list of columns changes what they do. */
record MaintenanceSyntax(TokenReader reader) {
  private static final Set<String> VERBS = Words.of("vacuum analyze analyse");
  private static final Set<String> OPTIONS =
      Words.of(
          "analyse analyze disable_page_skipping freeze full index_cleanup parallel process_toast"
              + " skip_locked truncate verbose");

  static boolean begins(Tokens tokens) {
    return VERBS.contains(tokens.word(0));
  }

  Statement parse() {
    boolean vacuums = reader.at("vacuum");
    reader.next();
    if (reader.accept("(")) {
      reader.list(this::option);
      reader.expect(")");
    } else {
      Words.phrases(vacuums ? "full, freeze, verbose, analyze, analyse" : "verbose")
          .forEach(reader::accept);
    }
    List<SqlIdentifier> tables = reader.atEnd() ? List.of() : reader.list(this::table);
    reader.expectEnd();
    return vacuums ? new Statement.Vacuum(tables) : new Statement.Analyze(tables);
  }

  private String option() {
    if (!OPTIONS.contains(reader.peek())) {
      throw reader.expected("an option");
    }
    String name = reader.text(1);
    boolean hasValue = !reader.at(",") && !reader.at(")") && !reader.atEnd();
    return name + reader.text(hasValue ? 1 : 0);
  }

  private SqlIdentifier table() {
    var table = new SqlIdentifier(reader.relation(), SqlParserPos.ZERO);
    if (reader.at("(")) {
      Assignments.columns(reader);
    }
    return table;
  }
}
