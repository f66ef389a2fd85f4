package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedTest {
  @TempDir Path home;

  @Test
  void aDatabaseInMemoryIsSharedByNameAndOutlivesItsConnections() throws SQLException {
    try (Connection first = DriverManager.getConnection("jdbc:tacit:mem:shared");
        Connection second = DriverManager.getConnection("jdbc:tacit:mem:shared");
        Connection apart = DriverManager.getConnection("jdbc:tacit:mem:apart")) {
      Sql.run(first, "CREATE TABLE t (a INTEGER)");
      Sql.batch(second, "INSERT INTO t VALUES (?)", IntStream.range(0, 500_000).mapToObj(List::of));
      assertFails("42P01", () -> Sql.run(apart, "SELECT a FROM t"));
    }
    try (Connection later = DriverManager.getConnection("jdbc:tacit:mem:shared")) {
      assertThat(Sql.rows(later, "SELECT a FROM t")).hasSize(500_000);
    }
  }

  @Test
  void aFolderIsFreeForAServerOnceItsLastConnectionCloses() throws Exception {
    String url = "jdbc:tacit:file:" + home.resolve("data") + "?" + TestServer.ownerFiles(home);
    assertFails("3D000", () -> DriverManager.getConnection(url));
    assertThat(home).isEmptyDirectory();
    try (Connection connection = DriverManager.getConnection(url + "&create=true")) {
      Sql.run(connection, "CREATE TABLE t (a INTEGER)", "INSERT INTO t VALUES (7)");
    }

    try (TestServer server = new TestServer(home);
        Connection connection = server.connect()) {
      assertThat(Sql.rows(connection, "SELECT a FROM t")).containsExactly("7");
      assertFails("08001", () -> DriverManager.getConnection(url))
          .hasMessageContaining("Another server");
    }
  }

  @Test
  void theDriverJarAloneServesNetworkUrlsAndNamesTheJarThatEmbeddedOnesNeed() throws Exception {
    URL[] jar = {TacitProcess.DRIVER_JAR.toUri().toURL()};
    try (var loader = new URLClassLoader(jar, ClassLoader.getPlatformClassLoader());
        TestServer server = new TestServer(home)) {
      List<Driver> drivers =
          ServiceLoader.load(Driver.class, loader).stream()
              .map(ServiceLoader.Provider::get)
              .toList();
      assertThat(drivers)
          .extracting(driver -> driver.getClass().getName())
          .containsExactly("dev.tacitdb.jdbc.TacitDriver");

      try (Connection connection = drivers.get(0).connect(server.url(), new Properties())) {
        Sql.run(connection, "CREATE TABLE t (a INTEGER)", "INSERT INTO t VALUES (1), (2)");
        assertThat(
                Sql.rows(
                    connection,
                    "SELECT sum(a) FROM t x WHERE EXISTS (SELECT 1 FROM t WHERE a > x.a)"))
            .containsExactly("1");
      }
      assertFails("08001", () -> drivers.get(0).connect("jdbc:tacit:mem:x", new Properties()))
          .hasMessageContaining("tacit-server.jar");
    }
  }
}
