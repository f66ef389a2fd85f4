package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.generated.Token;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.jspecify.annotations.Nullable;

/** Parses LOCK TABLE, and takes FOR UPDATE and its like out of a statement for the grammar. */
final class LockSyntax {
  private static final List<String> STRENGTHS =
      Words.phrases("for update, for no key update, for share, for key share");
  private static final List<String> MODES =
      Words.phrases(
          "access share, row share, row exclusive, share update exclusive, share,"
              + " share row exclusive, exclusive, access exclusive");
  private static final Set<String> SET_OPERATIONS = Words.of("union intersect except");

  private record Written(Token select, List<String> aliases) {}

  private final Tokens tokens;
  private final BitSet taken = new BitSet();
  private final List<Written> clauses = new ArrayList<>();
  private boolean waits = true;

  LockSyntax(Tokens tokens) {
    this.tokens = tokens;
    // By depth of parentheses: the SELECT, or the set operation, that is open there.
    Map<Integer, Integer> queries = new HashMap<>();
    for (int position = 0; position < tokens.size(); position++) {
      String word = tokens.word(position);
      int depth = tokens.depth(position);
      if (word.equals("(")) {
        queries.remove(depth);
      } else if (word.equals("select")) {
        queries.putIfAbsent(depth, position);
      } else if (SET_OPERATIONS.contains(word)) {
        queries.put(depth, position);
      } else if (word.equals("for")) {
        clause(position, queries.getOrDefault(depth, queries.get(depth + 1)));
      }
    }
  }

  static boolean begins(Tokens tokens) {
    return tokens.word(0).equals("lock");
  }

  /** Every mode takes the one lock that a table has. */
  static SqlNode lockTable(TokenReader reader) {
    reader.expect("lock");
    reader.accept("table");
    List<String> tables =
        reader.list(
            () -> {
              reader.accept("only");
              return reader.relation();
            });
    if (reader.accept("in") && MODES.stream().noneMatch(mode -> reader.accept(mode + " mode"))) {
      throw reader.expected("a lock's mode");
    }
    boolean waits = !reader.accept("nowait");
    reader.expectEnd();
    return new SqlLock(List.of(), List.of(), tables, waits);
  }

  /** The tokens without the clauses. */
  Tokens rest() {
    return tokens.without(taken);
  }

  /** What the grammar made of those, with the clauses if there were any. */
  SqlNode around(SqlNode tree) {
    if (clauses.isEmpty()) {
      return tree;
    }
    NavigableMap<Long, SqlSelect> selects = selectsIn(tree);
    List<SqlLock.Clause> found = new ArrayList<>();
    for (Written clause : clauses) {
      // The grammar may count a parenthesis before a SELECT as its start.
      var select =
          selects.floorEntry(place(clause.select().beginLine, clause.select().beginColumn));
      found.add(new SqlLock.Clause(Objects.requireNonNull(select).getValue(), clause.aliases()));
    }
    return new SqlLock(List.of(tree), found, List.of(), waits);
  }

  private void clause(int start, @Nullable Integer query) {
    var reader = new TokenReader(tokens, start);
    if (STRENGTHS.stream().anyMatch(reader::accept)) {
      if (query == null || !tokens.word(query).equals("select")) {
        throw Refusal.unsupported("FOR UPDATE or FOR SHARE on anything but one SELECT");
      }
      List<String> aliases = reader.accept("of") ? reader.list(reader::name) : List.of();
      clauses.add(new Written(tokens.get(query), aliases));
      waits &= reader.accept("skip locked") || !reader.accept("nowait");
    } else {
      reader.accept("for read only");
    }
    taken.set(start, reader.position());
  }

  private static NavigableMap<Long, SqlSelect> selectsIn(SqlNode tree) {
    NavigableMap<Long, SqlSelect> selects = new TreeMap<>();
    tree.accept(
        new SqlBasicVisitor<@Nullable Void>() {
          @Override
          public @Nullable Void visit(SqlCall call) {
            if (call instanceof SqlSelect select) {
              var begin = select.getParserPosition();
              selects.put(place(begin.getLineNum(), begin.getColumnNum()), select);
            }
            return super.visit(call);
          }
        });
    return selects;
  }

  private static long place(int line, int column) {
    return (long) line << Integer.SIZE | column;
  }
}
