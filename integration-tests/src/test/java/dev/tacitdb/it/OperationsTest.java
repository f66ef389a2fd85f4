package dev.tacitdb.it;

import static dev.tacitdb.it.Eventually.await;
import static dev.tacitdb.it.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tacitdb.cli.Main;
import java.io.FileNotFoundException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OperationsTest {
  private static final String RECEIVED = "tacit_received_bytes_total";

  @TempDir Path home;
  private TestServer server;
  private MonitorPage page;

  @AfterEach
  void kill() {
    server.close();
  }

  @Test
  void statusAndHealthFollowTheDatabaseThroughARestart() throws Exception {
    start();
    assertThat(page.get("/health")).isEqualTo("empty\n");
    assertThat(status(0)).startsWith("State        empty").contains("Stored       0 bytes");
    assertThatThrownBy(() -> page.get("/other")).isInstanceOf(FileNotFoundException.class);

    try (Connection connection = server.connect()) {
      Sql.run(connection, "CREATE TABLE t AS SELECT 1 AS a");
      assertThat(page.get("/health")).isEqualTo("open\n");
      assertThat(status(0))
          .contains("State        open", "not from this host", "Connections  2 of 8")
          .containsPattern("Version      \\d+\\.\\d+")
          .containsPattern("Stored       [1-9]");
    }
    server.process().stop();
    assertThat(status(1)).startsWith("tacit: No status from 127.0.0.1 port").hasLineCount(1);

    server.start();
    assertThat(page.get("/health")).isEqualTo("locked\n");
    assertThat(page.metrics())
        .containsEntry("tacit_state{state=\"locked\"}", 1.0)
        .containsEntry("tacit_state{state=\"open\"}", 0.0)
        .containsEntry("tacit_sessions_total", 0.0);
  }

  @Test
  void theMetricsCountWhatHappenedAndNeitherTheyNorTheLogHoldASecret() throws Exception {
    start();
    try (Connection connection = server.connect()) {
      Sql.run(
          connection,
          "CREATE TABLE hush_table (hush_column TEXT PRIMARY KEY)",
          "CREATE USER hush_user PASSWORD 'hush_password'",
          "INSERT INTO hush_table VALUES ('hush_value')");
      Map<String, Double> before = page.metrics();
      Sql.run(connection, "INSERT INTO hush_table VALUES ('hush_other')");
      assertThat(page.metrics())
          .containsEntry("tacit_syncs_total", before.get("tacit_syncs_total") + 1)
          .containsEntry("tacit_plan_searches_total", before.get("tacit_plan_searches_total"))
          .containsEntry("tacit_connections", 1.0)
          .containsKeys("process_open_fds", "process_resident_memory_bytes");

      assertFails(
          "23505", () -> Sql.run(connection, "INSERT INTO hush_table VALUES ('hush_value')"));
      assertFails("22P02", () -> Sql.run(connection, "SELECT hush_column::int FROM hush_table"));
      assertFails(
          "28P01",
          () -> DriverManager.getConnection(server.url("user=hush_user&password=hush_wrong")));
      Files.createSymbolicLink(server.data().resolve("root-2"), Path.of("/dev/full"));
      assertFails("53100", () -> Sql.run(connection, "DROP TABLE hush_table"));
    }
    assertThat(page.metric("tacit_file_errors_total")).isPositive();
    assertThat(page.get("/metrics")).doesNotContain("hush");
    server.process().stop();
    assertThat(server.process().output())
        .containsPattern("(?m)^\\d{4}-\\S+ WARNING Cannot write root-2: ")
        .doesNotContain("hush");
  }

  @Test
  void aStopAnswersWhatEndsSoonAndCancelsTheRest() throws Exception {
    start();
    try (Connection idle = server.connect();
        Connection waiting = server.connect();
        Connection busy = server.connect()) {
      Sql.run(
          idle,
          "CREATE TABLE t (a INTEGER)",
          "CREATE TABLE big AS SELECT generate_series AS id FROM generate_series(1, 300000)");
      Sql.run(waiting, "INSERT INTO t VALUES (1)");
      Sql.run(idle, "BEGIN", "INSERT INTO t VALUES (2)");
      FutureTask<Void> insert = begin(waiting, "INSERT INTO t VALUES (3)");
      FutureTask<Void> endless =
          begin(busy, "SELECT count(*) FROM big a, big b WHERE (a.id + b.id) % 7 = 3");

      server.process().stop();
      insert.get();
      assertThatThrownBy(endless::get)
          .cause()
          .isInstanceOfSatisfying(
              SQLException.class, lost -> assertThat(lost.getSQLState()).isIn("57014", "08006"));
    }
    assertThat(server.process().exitCode()).isZero();
    assertThat(server.process().output()).endsWith("Stopping\nStopped\n");
    server.start();
    try (Connection connection = server.connect()) {
      assertThat(Sql.rows(connection, "SELECT a FROM t ORDER BY a")).containsExactly("1", "3");
    }
  }

  @Test
  void aConnectionThatNeverSpeaksGivesUpItsPlaceAndAnIdleOneKeepsIt() throws Exception {
    server = new TestServer(home, "--stall-timeout", "1", "--max-connections", "2");
    try (Connection idle = server.connect();
        Socket mute = server.openSocket()) {
      await(() -> catchThrowable(() -> server.connect().close()) == null);
      assertThat(mute.getInputStream().read()).isEqualTo(-1);
      assertThat(Sql.rows(idle, "SELECT 1")).containsExactly("1");
    }
  }

  private void start() throws Exception {
    server = new TestServer(home, "--metrics-port", "0", "--max-connections", "8");
    page = new MonitorPage(server);
  }

  /** Returns once the engine has been given a request. */
  private FutureTask<Void> begin(Connection connection, String sql) throws Exception {
    Sql.run(connection, "EXPLAIN " + sql);
    double before = page.metric(RECEIVED);
    var task =
        new FutureTask<Void>(
            () -> {
              Sql.run(connection, sql);
              return null;
            });
    new Thread(task).start();
    await(() -> page.metric(RECEIVED) > before);
    return task;
  }

  private String status(int exitCode) {
    var text = new StringWriter();
    var out = new PrintWriter(text, true);
    assertThat(Main.run(out, out, "status", server.address())).as("%s", text).isEqualTo(exitCode);
    return text.toString();
  }
}
