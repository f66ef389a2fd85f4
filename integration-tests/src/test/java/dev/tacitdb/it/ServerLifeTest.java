package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.driver.keys.KeyFile;
import dev.tacitdb.driver.keys.KeySalt;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerLifeTest extends OwnServerTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRestartKeepsExactlyWhatWasCommitted(boolean killed) throws Exception {
    try (Connection connection = server.connect()) {
      Sql.run(connection, "CREATE TABLE t (id INTEGER PRIMARY KEY, v TEXT)");
      Sql.batch(
          connection,
          "INSERT INTO t VALUES (?, 'old')",
          IntStream.range(0, 20_000).mapToObj(List::of));
      Sql.run(
          connection,
          "VACUUM",
          "DELETE FROM t WHERE id >= 15000",
          "UPDATE t SET v = 'new' WHERE id < 3",
          "BEGIN",
          "DELETE FROM t");
      if (killed) {
        server.close();
      } else {
        server.process().stop();
        assertThat(server.process().exitCode()).isZero();
      }
      assertFails("08006", () -> Sql.run(connection, "COMMIT"));
      assertThat(connection.isClosed()).isTrue();
    }
    assertFails("08001", server::connect);

    server.start();
    try (Connection connection = server.connect()) {
      assertThat(Sql.rows(connection, "SELECT v, count(*) FROM t GROUP BY v ORDER BY v"))
          .containsExactly("new|3", "old|14997");
    }
  }

  @Test
  void onlyTheOwnersKeyOpensTheDatabaseBeforeAndAfterARestart(@TempDir Path stranger)
      throws Exception {
    server.connect().close();
    String properties = "?attestation=insecure&create=true&" + TestServer.ownerFiles(stranger);
    assertFails("28000", () -> DriverManager.getConnection(server.address() + properties));
    assertThat(stranger).isEmptyDirectory();

    new KeyFile(stranger.resolve("owner.key")).newKey(KeySalt.random(false));
    assertFails("28000", () -> DriverManager.getConnection(server.address() + properties))
        .hasMessageContaining("not the database's key");
    server.close();
    server.start();
    assertFails("28000", () -> DriverManager.getConnection(server.address() + properties));
    server.connect().close();
  }

  @Test
  void nothingIsMadeWithoutInsecureAndCreate(@TempDir Path owner) {
    String url = server.address() + "?" + TestServer.ownerFiles(owner);

    assertFails("08004", () -> DriverManager.getConnection(url + "&create=true"))
        .hasMessageContainingAll("SGX", "attestation=insecure");
    assertFails("3D000", () -> DriverManager.getConnection(url + "&attestation=insecure"))
        .hasMessageContaining("create=true");
    assertThat(owner).isEmptyDirectory();
  }

  @Test
  void connectionsThatRaceToCreateShareOneDatabase() throws Exception {
    var tables = new AtomicInteger();
    Concurrently.run(
        6,
        () -> {
          try (Connection connection = server.connect()) {
            Sql.run(connection, "CREATE TABLE t" + tables.incrementAndGet() + " (a INTEGER)");
          }
          return null;
        });

    try (Connection connection = server.connect()) {
      assertThat(Sql.rows(connection.getMetaData().getTables(null, null, null, null))).hasSize(6);
    }
  }

  @Test
  void theTrustFileRefusesAnEmptyServerAndAnotherDatabase(@TempDir Path otherHome)
      throws Exception {
    server.connect().close();
    try (TestServer other = new TestServer(otherHome)) {
      String url =
          other.address() + "?attestation=insecure&create=true&" + TestServer.ownerFiles(home);
      assertFails("08004", () -> DriverManager.getConnection(url))
          .hasMessageContaining("no database");
      other.connect().close();
      assertFails("08004", () -> DriverManager.getConnection(url))
          .hasMessageContaining("another database");
    }
  }

  @Test
  void aFullDiskFailsOnlyTheCommitAndAMissingFileIsDamage() throws Exception {
    try (Connection connection = server.connect()) {
      Sql.run(connection, "CREATE TABLE t (a INTEGER)", "INSERT INTO t VALUES (1)");
      Files.createSymbolicLink(server.data().resolve("root-2"), Path.of("/dev/full"));
      assertFails("53100", () -> Sql.run(connection, "DROP TABLE t"));

      Sql.run(connection, "INSERT INTO t VALUES (2)");
      assertThat(Sql.rows(connection, "SELECT a FROM t")).containsExactly("1", "2");
    }
    server.close();
    server.start();
    try (Connection connection = server.connect();
        Stream<Path> files = Files.list(server.data())) {
      Files.delete(
          files.filter(file -> file.toString().contains("segment-")).findAny().orElseThrow());
      assertFails("XX001", () -> Sql.run(connection, "SELECT a FROM t"));
    }
  }

  @Test
  void aSecondServerOnTheFolderIsRefused() throws Exception {
    try (var second =
        new TacitProcess(
            home, List.of("serve", "--port", "0", "--data", server.data().toString()))) {
      assertThat(second.exitCode()).isEqualTo(1);
      assertThat(second.output()).startsWith("tacit: Another server is using").hasLineCount(1);
    }
  }
}
