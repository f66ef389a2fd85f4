package dev.tacitdb.it;

import static dev.tacitdb.it.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What PostgreSQL's recorded answers cannot show of DDL: other connections, users and modes. */
class SchemaTest extends ConnectedTest {
  @BeforeEach
  void createTable() throws SQLException {
    run(
        "CREATE TABLE t (id INT PRIMARY KEY, n INT)",
        "INSERT INTO t VALUES (1, 30), (2, 20), (3, 10)",
        "CREATE VIEW v AS SELECT id FROM t WHERE n > 15");
  }

  @Test
  void aPreparedStatementFollowsAViewThatAnotherConnectionChanges() throws SQLException {
    try (Connection other = server.connect();
        PreparedStatement count = other.prepareStatement("SELECT count(*) FROM v WHERE id > ?")) {
      count.setInt(1, 0);
      assertThat(Sql.rows(count.executeQuery())).containsExactly("2");
      run("CREATE OR REPLACE VIEW v AS SELECT id FROM t WHERE n > 25");
      assertThat(Sql.rows(count.executeQuery())).containsExactly("1");
      run("DROP VIEW v", "CREATE TABLE v AS SELECT * FROM t");
      assertThat(Sql.rows(count.executeQuery())).containsExactly("3");
      run("DROP TABLE v", "CREATE VIEW v AS SELECT 0 AS id");
      assertThat(Sql.rows(count.executeQuery())).containsExactly("0");
      run("CREATE OR REPLACE VIEW v AS SELECT 1 AS id");
      assertThat(Sql.rows(count.executeQuery())).containsExactly("1");
      run("DROP VIEW v");
      assertFails("42P01", count::executeQuery);
    }
  }

  @Test
  void aReaderKeepsItsSnapshotAndCannotWriteOnWhatWasTruncated() throws SQLException {
    try (Connection reader = server.connect()) {
      reader.setAutoCommit(false);
      assertThat(Sql.rows(reader, "SELECT sum(n) FROM t")).containsExactly("60");
      run("TRUNCATE t", "ALTER TABLE t DROP id CASCADE");
      assertThat(Sql.rows(reader, "SELECT n FROM t WHERE id = 2")).containsExactly("20");
      assertFails("40001", () -> Sql.run(reader, "INSERT INTO t VALUES (4, 60)"));
    }
  }

  @Test
  void createTableAsTakesArgumentsAndCountsItsRows() throws SQLException {
    try (PreparedStatement create =
        connection.prepareStatement("CREATE TABLE u AS SELECT id, ? AS k FROM v WHERE id >= ?")) {
      assertThat(create.getParameterMetaData().getParameterTypeName(2)).isEqualTo("integer");
      create.setLong(1, 7);
      create.setInt(2, 2);
      assertThat(create.executeUpdate()).isEqualTo(1);
    }
    assertThat(rows("SELECT id, k + 1 FROM u")).containsExactly("2|8");
  }

  @Test
  void aUserNeedsPrivilegesOnAViewsTablesAndSeesOnlyTheirOwn() throws SQLException {
    run("CREATE USER ann PASSWORD 'ann'", "CREATE USER bob", "GRANT SELECT ON v TO ann, bob");
    String listed =
        "SELECT grantee, table_name, privilege_type FROM information_schema.table_privileges"
            + " WHERE grantee <> 'owner' ORDER BY 1, 2, 3";
    try (Connection ann = DriverManager.getConnection(server.url(""), "ann", "ann")) {
      assertFails("42501", () -> Sql.rows(ann, "SELECT * FROM v"));
      assertFails("42501", () -> Sql.run(ann, "TRUNCATE t"));
      assertThat(Sql.rows(ann, "SELECT table_name FROM information_schema.tables"))
          .containsExactly("v");

      run("GRANT SELECT, TRUNCATE ON t TO ann", "ALTER TABLE t ADD s SERIAL");
      assertThat(Sql.rows(ann, "SELECT count(*) FROM v")).containsExactly("2");
      assertThat(Sql.rows(ann, listed))
          .containsExactly("ann|t|SELECT", "ann|t|TRUNCATE", "ann|v|SELECT");
      assertThat(rows(listed)).hasSize(4).contains("bob|v|SELECT");
      assertThat(
              Sql.rows(
                  ann.getMetaData().getTablePrivileges(null, null, "t"), "GRANTEE", "PRIVILEGE"))
          .contains("ann|TRUNCATE", "owner|DELETE");

      for (String owners :
          new String[] {
            "TRUNCATE t RESTART IDENTITY",
            "DROP VIEW v",
            "COMMENT ON TABLE t IS 'x'",
            "ALTER TABLE t DROP s"
          }) {
        assertFails("42501", () -> Sql.run(ann, owners));
      }
      Sql.run(ann, "TRUNCATE t");
      assertThat(rows("SELECT count(*) FROM t")).containsExactly("0");
    }
    assertFails("2BP01", () -> run("DROP USER bob"));
    run("DROP TABLE t CASCADE", "DROP USER ann, bob");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "oblivious | storage = 'indexed'",
        "oblivious | protection = 'encrypted'",
        "padded | capacity = 4, mode = 'padded'"
      })
  void aRewriteKeepsATablesOptions(String mode, String options) throws SQLException {
    try (Connection own = server.connect("mode=" + mode)) {
      Sql.run(
          own,
          "CREATE TABLE u WITH (" + options + ") AS SELECT * FROM t",
          "ALTER TABLE u ADD PRIMARY KEY (id)",
          "DELETE FROM u WHERE id = 2",
          "ALTER TABLE u DROP id, ADD PRIMARY KEY (n), ADD word TEXT DEFAULT 'w'",
          "INSERT INTO u VALUES (5, 'x'), (40, 'y')");
      assertThat(Sql.rows(own, "SELECT word FROM u WHERE n = 30")).containsExactly("w");
      assertThat(Sql.rows(own, "SELECT n FROM u WHERE n > 7 ORDER BY n"))
          .containsExactly("10", "30", "40");
      Sql.run(own, "TRUNCATE u", "INSERT INTO u VALUES (10, 'z')");
      assertThat(Sql.rows(own, "SELECT * FROM u WHERE n IN (10, 30)")).containsExactly("10|z");
    }
  }

  @Test
  void nothingIsWrittenThroughAView() {
    assertFails("0A000", () -> run("INSERT INTO v VALUES (4)")).hasMessageContaining("view");
    assertFails("0A000", () -> run("UPDATE v SET id = 4")).hasMessageContaining("view");
    assertFails("0A000", () -> run("DELETE FROM v")).hasMessageContaining("view");
  }

  @Test
  void aViewCannotReadItselfOrGrowWithoutBound() throws SQLException {
    run("CREATE VIEW w AS SELECT * FROM v");
    assertFails("42P17", () -> run("CREATE OR REPLACE VIEW v AS SELECT * FROM w"));
    String many = String.join(" UNION ALL ", Collections.nCopies(40, "TABLE %1$s"));
    run("CREATE VIEW x AS " + many.formatted("w"));
    assertFails("54001", () -> run("CREATE VIEW y AS " + many.formatted("x")));
  }
}
