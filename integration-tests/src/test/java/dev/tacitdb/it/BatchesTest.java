package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A batch that runs as one statement must have the outcome of its entries in turn. */
class BatchesTest extends InMemoryTest {
  @Test
  void eachValueIsConvertedAloneWhateverTheOthersOfItsColumnAre() throws SQLException {
    run("CREATE TABLE t (id SERIAL, whole BIGINT, exact NUMERIC(9,2), text TEXT, at TIMESTAMP)");
    LocalDateTime noon = LocalDateTime.of(2024, 1, 2, 12, 0);
    Sql.batch(
        connection,
        "INSERT INTO t (whole, exact, text, at) VALUES (?, ?, ?, ?)",
        Stream.<List<?>>of(
            List.of(9007199254740993L, 1, new BigDecimal("1.5"), LocalDate.of(2024, 1, 1)),
            List.of(2.5, new BigDecimal("1.005"), new BigDecimal("2.250"), noon),
            Arrays.asList(new BigDecimal("2.5"), null, 7, null)));

    assertThat(rows("SELECT * FROM t ORDER BY id"))
        .containsExactly(
            "1|9007199254740993|1.00|1.5|2024-01-01 00:00:00",
            "2|2|1.01|2.250|2024-01-02 12:00:00",
            "3|3|null|7|null");
  }

  @Test
  void anArgumentThatTheDriverConvertsIsEachEntrysOwn() throws SQLException {
    run("CREATE TABLE t (id INT PRIMARY KEY, span INTERVAL)", "INSERT INTO t VALUES (1), (2)");
    Sql.batch(
        connection,
        "INSERT INTO t (id) VALUES (?) ON CONFLICT (id) DO UPDATE SET span = ?::interval",
        Stream.<List<?>>of(List.of(1, "1 day"), List.of(2, "30 days")));

    assertThat(rows("SELECT * FROM t ORDER BY id")).containsExactly("1|1 day", "2|30 days");
  }

  @Test
  void anUpsertSeesTheEntriesBeforeIt() throws SQLException {
    run("CREATE TABLE t (id INT PRIMARY KEY, n INT UNIQUE)");
    assertThat(upsert("DO NOTHING", 1, 1, 2, 1, 2, 2, 1, 3)).containsExactly(1, 0, 1, 0);
    assertThat(upsert("(id) DO UPDATE SET n = excluded.n", 3, 7, 3, 8)).containsExactly(1, 1);
    assertThat(upsert("(id) DO UPDATE SET n = t.n + excluded.n", 4, 10, 4, 20))
        .containsExactly(1, 1);

    assertThat(rows("SELECT * FROM t ORDER BY id")).containsExactly("1|1", "2|2", "3|8", "4|30");
  }

  @Test
  void anEntryThatALaterOneOverwritesMustStillBeValid() throws SQLException {
    run("CREATE TABLE t (id INT PRIMARY KEY, n INT CHECK (n > 0))");
    assertFails("23514", () -> upsert("(id) DO UPDATE SET n = excluded.n", 1, 1, 1, 0, 1, 2));
  }

  @Test
  void aTimeoutIsReportedAsOne() throws SQLException {
    run("CREATE TABLE t (id INT)", "BEGIN", "INSERT INTO t VALUES (1)");
    try (Connection waiter = DriverManager.getConnection(url);
        PreparedStatement insert = waiter.prepareStatement("INSERT INTO t VALUES (2)")) {
      Sql.run(waiter, "SET statement_timeout = '100ms'");
      insert.addBatch();

      assertFails("57014", insert::executeBatch).isInstanceOf(SQLTimeoutException.class);
    }
  }

  private int[] upsert(String action, Integer... pairs) throws SQLException {
    return Sql.batch(
        connection,
        "INSERT INTO t VALUES (?, ?) ON CONFLICT " + action,
        Lists.partition(List.of(pairs), 2).stream());
  }
}
