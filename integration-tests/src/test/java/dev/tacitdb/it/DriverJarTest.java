package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.google.common.base.Joiner;
import com.google.common.util.concurrent.internal.InternalFutureFailureAccess;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.linq4j.Ord;
import org.apache.calcite.sql.parser.SqlParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;

class DriverJarTest {
  /** Prints an answer, an error that needs Calcite's resources, and the drivers that there are. */
  static final class Application {
    public static void main(String[] url) throws SQLException {
      try (Connection connection = DriverManager.getConnection(url[0]);
          Statement statement = connection.createStatement()) {
        statement.execute("CREATE TABLE t (a INT); INSERT INTO t VALUES (1), (2), (2)");
        ResultSet row =
            statement.executeQuery(
                "SELECT 'é' || sum(a) FROM t x WHERE a > (SELECT min(a) FROM t WHERE a <= x.a)");
        row.next();
        System.out.println(row.getString(1).equals("é4"));
        statement.execute("SELECT a FROM t GROUP BY a + 1");
      } catch (SQLException e) {
        System.out.println(e.getSQLState());
      }
      DriverManager.drivers().forEach(driver -> System.out.println(driver.getClass().getName()));
    }
  }

  /** Parses with a Calcite of its own, before and after it uses the driver. */
  static final class CalciteApplication {
    public static void main(String[] url) throws Exception {
      System.out.println(SqlParser.create("select 1").parseQuery());
      Application.main(url);
      System.out.println(SqlParser.create("select \"a\"").parseQuery());
    }
  }

  @Test
  void theJarsHoldNothingUnderAnotherLibrarysName() throws IOException {
    for (Path jar : List.of(TacitProcess.DRIVER_JAR, TacitProcess.SERVER_JAR)) {
      try (var zip = new ZipFile(jar.toFile())) {
        assertThat(zip.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
            .filteredOn(name -> !name.startsWith("dev/tacitdb/"))
            .allMatch(
                name -> name.matches("META-INF/([^/]+|services/(dev.tacitdb.*|java.sql.Driver))"));
      }
    }
  }

  @Test
  void anApplicationsOwnLibrariesAndTheirSettingsChangeNothing(@TempDir Path folder)
      throws Exception {
    List<Path> jars =
        List.of(
            OwnJvm.homeOf(Joiner.class),
            OwnJvm.homeOf(JsonFactory.class),
            TacitProcess.DRIVER_JAR,
            TacitProcess.SERVER_JAR);

    assertThat(
            OwnJvm.run(
                folder,
                jars,
                List.of("-Dcalcite.default.charset=none", "-Dcalcite.debug=true"),
                Application.class,
                "jdbc:tacit:mem:application"))
        .containsExactly("true", "42803", "dev.tacitdb.jdbc.TacitDriver");
  }

  @Test
  void theDriverAndAnApplicationsOwnCalciteWorkSideBySide(@TempDir Path folder) throws Exception {
    var jars = new ArrayList<Path>();
    for (Class<?> library :
        List.of(
            SqlParser.class,
            Casing.class,
            Ord.class,
            Joiner.class,
            InternalFutureFailureAccess.class,
            Logger.class)) {
      jars.add(OwnJvm.homeOf(library));
    }
    jars.addAll(List.of(TacitProcess.DRIVER_JAR, TacitProcess.SERVER_JAR));

    assertThat(
            OwnJvm.run(folder, jars, List.of(), CalciteApplication.class, "jdbc:tacit:mem:beside"))
        .containsSubsequence(
            "SELECT 1",
            "true",
            "42803",
            "org.apache.calcite.jdbc.Driver",
            "dev.tacitdb.jdbc.TacitDriver",
            "SELECT `a`");
  }
}
