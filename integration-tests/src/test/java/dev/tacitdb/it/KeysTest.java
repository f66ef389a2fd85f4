package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.driver.attestation.Attestor;
import dev.tacitdb.driver.keys.KeyFile;
import dev.tacitdb.driver.keys.KeySalt;
import dev.tacitdb.driver.login.KeyRotation;
import dev.tacitdb.driver.url.ConnectionUrl;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeysTest extends OwnServerTest {
  private static final int ROWS = 50_000;

  @ParameterizedTest
  @ValueSource(strings = {"passphrase=hunter2", "keyStore=DIR/s.p12&keyStorePassword=hunter2"})
  void aSecretOpensItsDatabaseAfterARestartAndIsShownNowhere(String secret) throws Exception {
    String credentials = secret.replace("DIR", home.toString());
    fill(server.url(credentials + "&create=true"));
    String output = server.process().output();
    server.close();
    server.start();

    assertFails("28000", () -> DriverManager.getConnection(server.url(credentials + "x")))
        .hasMessageNotContaining("hunter2");
    assertWhole(server.url(credentials));
    try (Connection connection = DriverManager.getConnection(server.url(credentials))) {
      assertThat(connection.getMetaData().getURL()).isEqualTo(server.address());
    }
    assertThat(output + server.process().output()).doesNotContain("hunter2");
    try (Stream<Path> files = Files.walk(home)) {
      assertThat(files.filter(Files::isRegularFile))
          .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain("hunter2"));
    }
  }

  @Test
  void theKeyRotatesThroughEveryKindOfSecret() throws Exception {
    fill(server.url());
    String store = server.url("keyStore=" + home.resolve("s.p12"));

    rotate(server.url() + " --new-passphrase", Map.of("TACIT_NEW_PASSPHRASE", "hunter2"));
    assertFails("28000", server::connect);
    assertWhole(server.url("passphrase=hunter2"));

    rotate(
        server.url("") + " --passphrase --new-key-store DIR/s.p12",
        Map.of("TACIT_PASSPHRASE", "hunter2", "TACIT_NEW_KEY_STORE_PASSWORD", "hunter3"));
    assertFails("28000", () -> DriverManager.getConnection(server.url("passphrase=hunter2")));

    rotate(store + " --new-key-file DIR/last.key", Map.of("TACIT_KEY_STORE_PASSWORD", "hunter3"));
    server.close();
    server.start();
    assertWhole(server.url("keyFile=" + home.resolve("last.key")));
  }

  @Test
  void aRotationEndsTheOldKeysConnectionsAndKeepsTheUsers() throws Exception {
    fill(server.url());
    var ann = new Analyst("ann", "her password");
    try (Connection old = server.connect()) {
      Sql.run(old, ann.creation(), "GRANT SELECT ON t TO ann");
      try (Connection user = ann.connect(server)) {
        assertThat(rotate(server.url(), Map.of())).contains("owner.key.retired-1");

        assertFails("28000", () -> Sql.rows(old, "SELECT 1"));
        assertThat(Sql.rows(user, "SELECT count(*) FROM t")).containsExactly("50000");
      }
    }
    assertWhole(server.url());
    String retired = server.url("keyFile=" + home.resolve("owner.key.retired-1"));
    assertFails("28000", () -> DriverManager.getConnection(retired));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCommandThatDiedBetweenItsStepsLocksNobodyOut(boolean engineSwitched) throws Exception {
    fill(server.url());
    KeyFile next = new KeyFile(home.resolve("owner.key")).successor();
    next.newKey(KeySalt.random(false));
    if (engineSwitched) {
      rotation().to(next);
    }
    assertWhole(server.url());

    rotation().inPlace();

    assertThat(next.path()).doesNotExist();
    assertWhole(server.url());
  }

  @Test
  void rotationsThroughALinkTakeTurnsAndRenewTheFileItself() throws Exception {
    fill(server.url());
    Path link = Files.createSymbolicLink(home.resolve("link"), home.resolve("owner.key"));
    ConnectionUrl url = ConnectionUrl.parse(server.url("keyFile=" + link), new Properties());

    Concurrently.run(4, new KeyRotation(url, Attestor.intel())::inPlace);

    assertThat(link).isSymbolicLink();
    assertWhole(server.url());
  }

  @Test
  void aServerKilledDuringRotationsLosesNothing() throws Exception {
    fill(server.url());
    for (int millis = 40; millis <= 160; millis += 40) {
      KeyRotation rotation = rotation();
      CompletableFuture<SQLException> end =
          CompletableFuture.supplyAsync(() -> rotateUntilFailure(rotation));
      Thread.sleep(millis);
      server.close();
      assertThat(end.get().getSQLState()).startsWith("08");
      server.start();
      assertWhole(server.url());
    }
  }

  @Test
  void theCommandsSayWhatTheyCannotDoAndChangeNothing() throws Exception {
    assertThat(TacitProcess.run(home, "rotate-key " + server.url(), 1)).contains("no database");
    fill(server.url());

    assertThat(TacitProcess.run(home, "seal-key " + server.url(), 1)).contains("Only SGX");
    assertThat(TacitProcess.run(home, "attest " + server.address(), 1)).contains("no evidence");
    assertThat(TacitProcess.run(home, "rotate-key " + server.url() + " --new-key-file DIR", 1))
        .contains("Cannot read");
    String same = " --new-key-file DIR/./owner.key";
    assertThat(TacitProcess.run(home, "rotate-key " + server.url() + same, 1))
        .contains("is the present one");
    assertWhole(server.url());
  }

  private static SQLException rotateUntilFailure(KeyRotation rotation) {
    try {
      while (true) {
        rotation.inPlace();
      }
    } catch (SQLException e) {
      return e;
    }
  }

  private KeyRotation rotation() throws SQLException {
    return new KeyRotation(ConnectionUrl.parse(server.url(), new Properties()), Attestor.intel());
  }

  private String rotate(String arguments, Map<String, String> environment) throws Exception {
    String output = TacitProcess.run(home, environment, "rotate-key " + arguments, 0);
    assertThat(output).doesNotContain("hunter");
    return output;
  }

  private static void fill(String url) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url)) {
      Sql.run(connection, "CREATE TABLE t (id INTEGER PRIMARY KEY)");
      Sql.batch(
          connection, "INSERT INTO t VALUES (?)", IntStream.range(1, ROWS).mapToObj(List::of));
      Sql.run(connection, "INSERT INTO t VALUES (0)");
    }
  }

  private static void assertWhole(String url) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url)) {
      assertThat(Sql.rows(connection, "SELECT count(*), sum(id) FROM t"))
          .containsExactly("50000|1249975000");
    }
  }
}
