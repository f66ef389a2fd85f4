package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacitdb.cli.backup.Backups;
import dev.tacitdb.driver.url.ConnectionUrl;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupTest {
  private static final String ALL = "SELECT a FROM t ORDER BY a";

  @TempDir Path home;

  private Folders folders;
  private Path backup;

  @BeforeEach
  void name() {
    folders = new Folders(home);
    backup = home.resolve("backup");
  }

  @Test
  void theCommandsBackUpABusyServerAndRestoreOneMomentOfIt() throws Exception {
    String url;
    try (var server = new TestServer(home);
        Connection connection = server.connect()) {
      url = server.url();
      Sql.run(
          connection, "CREATE TABLE t (a INT PRIMARY KEY, note TEXT)", "CREATE TABLE u (a INT)");
      Sql.batch(
          connection,
          "INSERT INTO t VALUES (?, 'a plain secret')",
          IntStream.range(0, 20_000).mapToObj(List::of));
      var done = new AtomicBoolean();
      var writer = CompletableFuture.runAsync(() -> moveRows(connection, done));
      TacitProcess.run(home, "backup " + url + " DIR/backup", 0);
      assertThat(TacitProcess.run(home, "verify " + url, 0)).contains("database is intact");
      done.set(true);
      writer.join();

      try (Stream<Path> files = Files.list(server.data())) {
        flip(files.filter(file -> file.toString().contains("root-")).findAny().orElseThrow(), 1300);
      }
      assertThat(TacitProcess.run(home, "verify " + url, 3)).contains("damaged");
    }
    assertThat(backup).content(ISO_8859_1).doesNotContain("a pl", "lp a");

    assertThat(TacitProcess.run(home, "restore " + url + " DIR/backup --data DIR/restored", 0))
        .contains("acceptRestore=");
    assertThat(
            folders.rows(
                folders.url("restored", "trust"),
                "SELECT count(*), count(DISTINCT a) FROM (SELECT a FROM t UNION ALL SELECT a FROM u) both_tables"))
        .containsExactly("20000|20000");
  }

  @Test
  void verifySeesASegmentThatIsReplacedOrRemovedWhileTheServerHasItOpen() throws Exception {
    try (var server = new TestServer(home);
        Connection connection = server.connect()) {
      Sql.run(connection, "CREATE TABLE t (a INT)", "INSERT INTO t VALUES (1)", "VACUUM");
      Path segment;
      try (Stream<Path> files = Files.list(server.data())) {
        segment =
            files.filter(file -> file.toString().contains("segment-")).findAny().orElseThrow();
      }
      Path zeros = Files.write(home.resolve("zeros"), new byte[(int) Files.size(segment)]);

      Files.move(zeros, segment, StandardCopyOption.ATOMIC_MOVE);
      assertThat(TacitProcess.run(home, "verify " + server.url(), 3)).contains("segment");
      Files.delete(segment);
      assertThat(TacitProcess.run(home, "verify " + server.url(), 3)).contains("segment");
    }
  }

  @Test
  void onlyTheOwnersRestoreResetsTrustAndOtherClientsMustAcceptIt() throws Exception {
    backUpOneRowAndAddAnother();
    folders.run("data", "others", "SELECT 1");

    Set<PosixFilePermission> closed = PosixFilePermissions.fromString("rwx------");
    Path restored =
        Files.createDirectory(
            home.resolve("restored"), PosixFilePermissions.asFileAttribute(closed));
    Instant at = backups("trust").restore(backup, restored).at();

    assertThat(Files.getPosixFilePermissions(restored)).isEqualTo(closed);
    assertThat(folders.rows(folders.url("restored", "trust"), ALL)).containsExactly("1");
    assertFails("08004", () -> folders.connect("data", "trust"))
        .hasMessageContainingAll("last restored", "new trust file");
    String others = folders.url("restored", "others");
    assertFails("08004", () -> folders.rows(others, ALL))
        .hasMessageContaining("acceptRestore=" + at);
    assertFails("08004", () -> folders.rows(others + "&acceptRestore=" + at.plusSeconds(1), ALL));
    assertFails("08001", () -> folders.rows(others + "&acceptRestore=yes", ALL));
    assertThat(folders.rows(others + "&acceptRestore=" + at, ALL)).containsExactly("1");

    // Left in the URL, the property accepts nothing more.
    folders.copy("restored", "stale");
    folders.run("restored", "others", "INSERT INTO t VALUES (3)");
    assertFails(
            "08004",
            () -> folders.rows(folders.url("stale", "others") + "&acceptRestore=" + at, ALL))
        .hasMessageContaining("rolled back");
  }

  @Test
  void aRestoredTableKeepsItsCapacityItsCountAndItsMode() throws Exception {
    folders.run(
        "data",
        "trust",
        "CREATE TABLE t (a INT) WITH (capacity = 3)",
        "INSERT INTO t VALUES (1), (2)",
        "ALTER TABLE t SET (mode = 'padded')");
    backups("trust").backUpTo(backup);
    backups("trust").restore(backup, home.resolve("restored"));

    String url = folders.url("restored", "trust");
    assertFails("42501", () -> folders.rows(url, ALL));
    try (Connection padded = DriverManager.getConnection(url + "&mode=padded")) {
      Sql.run(padded, "INSERT INTO t VALUES (3)");
      assertFails("54000", () -> Sql.run(padded, "INSERT INTO t VALUES (4)"));
    }
  }

  @Test
  void aRestoredDatabaseKeepsItsViewsCommentsAndNewNames() throws Exception {
    folders.run(
        "data",
        "trust",
        "CREATE TABLE t AS SELECT 1 AS a",
        "ALTER TABLE t ADD b SERIAL",
        "CREATE VIEW v AS SELECT *, 'a secret literal' AS c FROM t",
        "ALTER TABLE t RENAME TO u",
        "ALTER SEQUENCE t_b_seq RESTART 9",
        "COMMENT ON TABLE u IS 'a secret remark'");
    backups("trust").backUpTo(backup);
    assertThat(backup).content(ISO_8859_1).doesNotContain("secret");
    backups("trust").restore(backup, home.resolve("restored"));

    try (Connection connection = folders.connect("restored", "trust")) {
      Sql.run(connection, "INSERT INTO u VALUES (2)");
      assertThat(Sql.rows(connection, "SELECT * FROM v ORDER BY a"))
          .containsExactly("1|1|a secret literal", "2|9|a secret literal");
      assertThat(Sql.rows(connection.getMetaData().getTables(null, null, "u", null), "REMARKS"))
          .containsExactly("a secret remark");
    }
  }

  @Test
  void aBackupThatTheHostUnpacksIsARollback() throws Exception {
    backUpOneRowAndAddAnother();
    Path folder = Files.createDirectory(home.resolve("unpacked"));
    var pieces = ByteBuffer.wrap(Files.readAllBytes(backup)).position(16);
    for (int kind = pieces.getInt(); kind != -1; kind = pieces.getInt()) {
      Path file = folder.resolve(List.of("root-", "log-", "segment-").get(kind) + pieces.getLong());
      pieces.position(pieces.position() + Long.BYTES);
      var bytes = new byte[pieces.getInt()];
      pieces.get(bytes);
      Files.write(file, bytes, CREATE, APPEND);
    }

    assertThat(folders.rows(folders.url("unpacked", "fresh"), ALL)).containsExactly("1");
    assertFails("08004", () -> folders.connect("unpacked", "trust"))
        .hasMessageNotContaining("acceptRestore");
  }

  @Test
  void aDamagedShortOrNewerBackupIsRefusedAndLeavesNothing() throws Exception {
    backUpOneRowAndAddAnother();
    assertThat(backups("trust").verify(backup)).isEqualTo(3);
    byte[] whole = Files.readAllBytes(backup);
    for (int at = 16; at < whole.length; at += 211) {
      Files.write(backup, Arrays.copyOf(whole, at));
      assertFails("XX001", () -> backups("trust").restore(backup, home.resolve("restored")));
      Files.write(backup, whole);
      flip(backup, at);
      assertFails("XX001", () -> backups("trust").verify(backup));
    }

    // Anyone can make the checksum agree. The first piece is a segment.
    byte[] forged = Arrays.copyOf(whole, whole.length - 32);
    forged[50] ^= 1;
    Files.write(backup, forged);
    Files.write(backup, MessageDigest.getInstance("SHA-256").digest(forged), APPEND);
    assertFails("XX001", () -> backups("trust").restore(backup, home.resolve("restored")))
        .hasMessageContaining("page");

    whole[15]++;
    Files.write(backup, whole);
    assertFails("0A000", () -> backups("trust").verify(backup)).hasMessageContaining("format 2");
    assertThat(home.toFile().list())
        .containsExactlyInAnyOrder("backup", "data", "owner.key", "trust");
    assertThat(folders.rows(folders.url("data", "trust"), ALL)).containsExactly("1", "2");
  }

  @Test
  void nothingIsReplacedAndNothingIsRestoredWithoutTheKey() throws Exception {
    backUpOneRowAndAddAnother();
    assertThatThrownBy(() -> backups("trust").backUpTo(backup)).hasMessageContaining("exists");
    assertThatThrownBy(() -> backups("trust").restore(backup, home.resolve("data")))
        .hasMessageContaining("not empty");

    folders.run("unrelated", "unrelated.trust", "SELECT 1");
    assertFails(
        "08004", () -> backups("unrelated.trust").restore(backup, home.resolve("restored")));
    Files.writeString(home.resolve("owner.key"), "0".repeat(64));
    assertFails("28000", () -> backups("trust").restore(backup, home.resolve("restored")));
    assertThat(home.resolve("restored")).doesNotExist();
  }

  private void backUpOneRowAndAddAnother() throws Exception {
    folders.run("data", "trust", "CREATE TABLE t (a INT)", "INSERT INTO t VALUES (1)");
    backups("trust").backUpTo(backup);
    folders.run("data", "trust", "INSERT INTO t VALUES (2)");
  }

  private Backups backups(String trust) throws SQLException {
    return new Backups(ConnectionUrl.parse(folders.url("data", trust), new Properties()));
  }

  private static void moveRows(Connection connection, AtomicBoolean done) {
    try {
      for (int a = 0; a < 20_000 && !done.get(); a++) {
        Sql.run(
            connection,
            "BEGIN",
            "DELETE FROM t WHERE a = " + a,
            "INSERT INTO u VALUES (" + a + ")",
            "COMMIT");
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void flip(Path file, int at) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    bytes[at] ^= 1;
    Files.write(file, bytes);
  }
}
