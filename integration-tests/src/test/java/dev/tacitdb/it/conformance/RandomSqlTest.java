package dev.tacitdb.it.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random schemas, rows, queries and writes, beside PostgreSQL. The seeds take the modes in turn.
 * The properties {@code random.first} and {@code random.seeds} say which are run.
 */
class RandomSqlTest extends BesidePostgresqlTest {
  private static final int STATEMENTS = 40;
  private static final String ENCRYPTED = " WITH (protection = 'encrypted')";

  private enum Mode {
    OBLIVIOUS,
    PADDED,
    ENCRYPTED,
    MIXED
  }

  /** A result has no state, and an error has its message for its text. */
  private record Answer(String state, String text) {
    boolean agreesWith(Answer other) {
      return state.equals(other.state) && (!state.isEmpty() || text.equals(other.text));
    }
  }

  static IntStream seeds() {
    int first = Integer.getInteger("random.first", 0);
    return IntStream.range(first, first + Integer.getInteger("random.seeds", 8));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyStatementAnswersAsPostgresqlDoes(int seed) throws SQLException {
    Mode mode = Mode.values()[seed % Mode.values().length];
    String url = "jdbc:tacit:mem:" + UUID.randomUUID();
    List<String> differences = new ArrayList<>();
    int answered = 0;
    try (Connection theirs = DriverManager.getConnection(postgres.createDatabase());
        Connection ours =
            DriverManager.getConnection(
                mode == Mode.PADDED ? url + "?mode=padded&maxJoinRows=2000" : url)) {
      for (String sql : script(new Dice(seed), mode)) {
        Answer actual = answer(ours, sql);
        // A computed text may not widen a column there, and then neither database must change.
        if (mode == Mode.PADDED && actual.state().equals("54000")) {
          continue;
        }
        Answer expected = answer(theirs, sql.replace(ENCRYPTED, ""));
        answered += expected.state().isEmpty() ? 1 : 0;
        if (!actual.agreesWith(expected) && !expected.state().equals("0A000")) {
          differences.add("%n%s%n gave %s%n not %s".formatted(sql, actual, expected));
        }
      }
    }
    assertThat(differences).as("Seed %d, %s", seed, mode).isEmpty();
    assertThat(answered).isGreaterThan(STATEMENTS * 3 / 4);
  }

  private static List<String> script(Dice dice, Mode mode) {
    List<RandomTable> tables = Stream.of("t", "u", "v").map(n -> RandomTable.of(n, dice)).toList();
    List<String> script = new ArrayList<>();
    for (RandomTable table : tables) {
      boolean encrypted = mode == Mode.ENCRYPTED || (mode == Mode.MIXED && dice.oneIn(2));
      script.addAll(table.creation(dice, encrypted ? ENCRYPTED : ""));
    }
    var statements = new RandomStatements(dice, tables);
    for (int i = 0; i < STATEMENTS; i++) {
      script.add(dice.oneIn(6) ? statements.write() : statements.query());
    }
    return script;
  }

  private static Answer answer(Connection connection, String sql) {
    try (Statement statement = connection.createStatement()) {
      if (!statement.execute(sql)) {
        return new Answer("", "count " + statement.getUpdateCount());
      }
      List<String> cells = new ArrayList<>();
      for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
          Object value = rows.getObject(column);
          cells.add(
              value instanceof BigDecimal number
                  ? number.stripTrailingZeros().toPlainString()
                  : String.valueOf(value));
        }
      }
      return new Answer("", cells.toString());
    } catch (SQLException e) {
      return new Answer(e.getSQLState(), e.getMessage());
    }
  }
}
