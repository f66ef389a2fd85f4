package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What recorded answers cannot show of the writes: parameters, batches, modes and locks. */
class WritesTest extends ConnectedTest {
  private static final String ADD =
      "INSERT INTO t VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET n = t.n + excluded.n";

  @Test
  void questionMarksAreNumberedAcrossEveryClause() throws SQLException {
    run("CREATE TABLE t (id INT PRIMARY KEY, n INT NOT NULL)", "INSERT INTO t VALUES (1, 10)");
    try (PreparedStatement write =
        connection.prepareStatement(
            "WITH w AS (SELECT ? AS k) INSERT INTO t SELECT k, ? FROM w ON CONFLICT (id)"
                + " DO UPDATE SET n = excluded.n * ? WHERE t.n = ? RETURNING n, n + ? AS more")) {
      ResultSetMetaData described = write.getMetaData();
      assertThat(described.getTableName(1)).isEqualTo("t");
      assertThat(described.isNullable(1)).isEqualTo(ResultSetMetaData.columnNoNulls);
      int index = 0;
      for (int argument : List.of(1, 2, 3, 10, 100)) {
        write.setInt(++index, argument);
      }
      assertThat(Sql.rows(write.executeQuery())).containsExactly("6|106");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"storage = 'indexed'", "protection = 'encrypted'", "capacity = 3"})
  void eachEntryOfABatchMeetsThoseBeforeIt(String option) throws SQLException {
    run("CREATE TABLE t (id INT PRIMARY KEY, n INT) WITH (" + option + ")");
    List<List<Integer>> entries = List.of(List.of(1, 1), List.of(2, 2), List.of(1, 10));

    assertThat(Sql.batch(connection, ADD, entries.stream())).containsExactly(1, 1, 1);
    assertThat(
            Sql.batch(
                connection,
                "INSERT INTO t VALUES (?, ?) ON CONFLICT DO NOTHING",
                Stream.of(List.of(3, 3), List.of(2, 0), List.of(3, 0))))
        .containsExactly(1, 0, 0);
    assertThat(rows("SELECT * FROM t ORDER BY id")).containsExactly("1|11", "2|2", "3|3");
  }

  /** The last two cannot run as one statement. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "DO NOTHING",
        "(id) DO UPDATE SET id = excluded.id, s = excluded.s",
        "(id) DO UPDATE SET s = excluded.s || t.n WHERE t.n <> excluded.n",
        "(id) DO UPDATE SET n = t.n + 1",
        "(id) DO UPDATE SET id = excluded.id + 100 * (excluded.n + 1) + 1000 * excluded.s::int"
      })
  void aBatchOfUpsertsDoesWhatItsEntriesWouldInTurn(String conflict) throws SQLException {
    var random = new Random(1);
    List<List<Object>> entries =
        IntStream.range(0, 60)
            .mapToObj(i -> List.<Object>of(random.nextInt(25), random.nextInt(3), "" + i))
            .toList();
    String upsert = "INSERT INTO t VALUES (?, ?, ?) ON CONFLICT " + conflict;
    String fill = "INSERT INTO t VALUES (1, 1, 'a'), (2, 2, 'b'), (3, 0, NULL)";
    run("CREATE TABLE t (id INT PRIMARY KEY, n INT, s TEXT)", fill, "BEGIN");
    var counts = new int[entries.size()];
    for (int i = 0; i < counts.length; i++) {
      counts[i] = Sql.batch(connection, upsert, Stream.of(entries.get(i)))[0];
    }
    List<String> inTurn = rows("SELECT * FROM t ORDER BY id");
    run("ROLLBACK");

    assertThat(Sql.batch(connection, upsert, entries.stream())).containsExactly(counts);
    assertThat(rows("SELECT * FROM t ORDER BY id")).isEqualTo(inTurn);
  }

  @Test
  void onlyTheRowsThatAnUpsertInsertsTakeUpACapacity() throws SQLException {
    run("CREATE TABLE t (id INT PRIMARY KEY, s TEXT) WITH (capacity = 2)");
    try (Connection padded = server.connect("mode=padded")) {
      String append = " ON CONFLICT (id) DO UPDATE SET s = t.s || excluded.s";
      Sql.run(padded, "INSERT INTO t VALUES (1, 'twenty bytes of text'), (2, 'b')" + append);
      Sql.run(padded, "INSERT INTO t VALUES (2, 'c')" + append);

      assertFails("54000", () -> Sql.run(padded, "INSERT INTO t VALUES (3, 'd')" + append));
      assertFails("54000", () -> Sql.run(padded, "INSERT INTO t SELECT * FROM t" + append));
    }
    assertThat(rows("SELECT s FROM t ORDER BY id")).containsExactly("twenty bytes of text", "bc");
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT * FROM t FOR SHARE", "LOCK TABLE t"})
  void aLockHoldsUpWritersButNotReaders(String locking) throws SQLException {
    run("CREATE TABLE t (n INT)", "CREATE TABLE u (n INT)", "BEGIN", locking);
    try (Connection other = server.connect()) {
      assertFails("55P03", () -> Sql.run(other, "SELECT * FROM u, t FOR UPDATE NOWAIT"));
      Sql.run(
          other,
          "SELECT * FROM u, t FOR UPDATE OF u NOWAIT",
          "SELECT * FROM u WHERE n IN (SELECT n FROM t) FOR UPDATE NOWAIT",
          "SET lock_timeout = 1");
      assertFails("55P03", () -> Sql.run(other, "INSERT INTO t VALUES (1)"));

      run("COMMIT");
      Sql.run(other, "INSERT INTO t VALUES (1)");
    }
  }

  @Test
  void transactionsThatReadForUpdateQueueAndDoNotFail() throws SQLException {
    run("CREATE TABLE t (n INT)", "INSERT INTO t VALUES (0)");
    var other = CompletableFuture.runAsync(WritesTest::countToTwenty);
    countToTwenty();
    other.join();

    assertThat(rows("SELECT n FROM t")).containsExactly("40");
  }

  private static void countToTwenty() {
    try (Connection own = server.connect()) {
      own.setAutoCommit(false);
      for (int i = 0; i < 20; i++) {
        String seen = Sql.rows(own, "SELECT n FROM t FOR UPDATE").get(0);
        Sql.run(own, "UPDATE t SET n = 1 + " + seen);
        own.commit();
      }
    } catch (SQLException e) {
      throw new CompletionException(e);
    }
  }
}
