package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.explain.ExplainOptions;
import dev.tacitdb.protocol.SqlState;
import java.util.List;
import java.util.Set;

/** The options between EXPLAIN and its statement, in both of PostgreSQL's spellings. */
final class ExplainSyntax {

  /** Every plan has all its detail and its summary, and the rest describe what Tacit lacks. */
  private static final Set<String> WITHOUT_EFFECT =
      Words.of("buffers settings summary verbose wal");

  private final TokenReader reader;
  private boolean analyze;
  private boolean costs = true;
  private boolean timing = true;
  private boolean json;

  ExplainSyntax(TokenReader reader) {
    this.reader = reader;
  }

  static boolean begins(Tokens tokens) {
    return tokens.word(0).equals("explain");
  }

  /** Leaves the reader at the statement. */
  ExplainOptions parse() {
    reader.expect("explain");
    if (reader.at("(")
        && Keywords.QUERY_STARTS.stream().noneMatch(word -> reader.at("( " + word))) {
      reader.expect("(");
      do {
        option();
      } while (reader.accept(","));
      reader.expect(")");
    } else {
      analyze = acceptAnalyze();
      reader.accept("verbose");
    }
    return new ExplainOptions(analyze, costs, timing, json);
  }

  private void option() {
    if (acceptAnalyze()) {
      analyze = flag();
    } else if (reader.accept("costs")) {
      costs = flag();
    } else if (reader.accept("timing")) {
      timing = flag();
    } else if (reader.accept("format")) {
      reader.refuse(List.of("xml", "yaml"));
      json = reader.accept("json");
      if (!json && !reader.accept("text")) {
        throw new Refusal(SqlState.INVALID_PARAMETER_VALUE, "EXPLAIN's FORMAT is TEXT or JSON");
      }
    } else if (WITHOUT_EFFECT.stream().anyMatch(reader::accept)) {
      flag();
    } else {
      throw reader.expected("ANALYZE, COSTS, TIMING or FORMAT");
    }
  }

  private boolean acceptAnalyze() {
    return reader.accept("analyze") || reader.accept("analyse");
  }

  private boolean flag() {
    if (reader.at(",")
        || reader.at(")")
        || Words.of("true on 1").stream().anyMatch(reader::accept)) {
      return true;
    }
    if (Words.of("false off 0").stream().anyMatch(reader::accept)) {
      return false;
    }
    throw reader.expected("TRUE or FALSE");
  }
}
