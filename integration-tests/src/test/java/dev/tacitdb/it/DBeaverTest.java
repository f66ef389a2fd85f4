package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The calls of DBeaver's generic driver, replayed. {@link CancelTest} has its stop button. */
class DBeaverTest extends InMemoryTest {
  @BeforeEach
  void createSchema() throws SQLException {
    run(
        "CREATE TABLE a_ward (id INTEGER PRIMARY KEY, name TEXT)",
        "CREATE TABLE axward (ward INTEGER REFERENCES a_ward)",
        "CREATE INDEX by_ward ON axward (ward)");
  }

  @Test
  void connectingListsThePropertiesAndAsksEveryCapability() throws Exception {
    assertThat(DriverManager.getDriver(url).getPropertyInfo(url, new Properties()))
        .anySatisfy(property -> assertThat(property.choices).contains("padded"));

    DatabaseMetaData meta = connection.getMetaData();
    var asked = new ArrayList<String>();
    for (Method method : DatabaseMetaData.class.getMethods()) {
      if (method.getParameterCount() == 0) {
        method.invoke(meta);
        asked.add(method.getName());
      }
    }
    assertThat(asked).contains("getSQLKeywords", "getCatalogs", "storesLowerCaseIdentifiers");
  }

  @Test
  void theTreeAndTheDiagramComeFromMetadata() throws SQLException {
    DatabaseMetaData meta = connection.getMetaData();
    String schema = connection.getSchema();

    assertThat(Sql.rows(meta.getSchemas(null, null), "TABLE_SCHEM")).contains(schema);
    assertThat(Sql.rows(meta.getTableTypes(), "TABLE_TYPE")).contains("TABLE");
    assertThat(Sql.rows(meta.getTables(null, schema, "%", null), "TABLE_NAME"))
        .containsExactly("a_ward", "axward");
    assertThat(Sql.rows(meta.getColumns(null, schema, "a\\_ward", "%"), "COLUMN_NAME", "TYPE_NAME"))
        .hasSize(2)
        .contains("name|text");
    assertThat(Sql.rows(meta.getPrimaryKeys(null, schema, "%"), "TABLE_NAME", "COLUMN_NAME"))
        .containsExactly("a_ward|id");
    assertThat(Sql.rows(meta.getImportedKeys(null, schema, "%"), "FKTABLE_NAME", "PKCOLUMN_NAME"))
        .containsExactly("axward|id");
    assertThat(Sql.rows(meta.getExportedKeys(null, schema, "%"), "PKTABLE_NAME", "FKCOLUMN_NAME"))
        .containsExactly("a_ward|ward");
    assertThat(Sql.rows(meta.getIndexInfo(null, schema, "%", false, true), "INDEX_NAME"))
        .containsExactlyInAnyOrder("a_ward_pkey", "by_ward");
    assertThat(Sql.rows(meta.getTypeInfo(), "TYPE_NAME")).contains("text", "numeric");
    assertThat(Sql.rows(meta.getFunctions(null, schema, "%"))).isEmpty();
    assertThat(Sql.rows(meta.getProcedures(null, schema, "%"))).isEmpty();
  }

  @Test
  void anImportedTableCanBePagedFilteredCountedAndEdited() throws SQLException {
    try (Connection importer = DriverManager.getConnection(url)) {
      importer.setAutoCommit(false);
      for (int first : List.of(0, 10_000)) {
        Sql.batch(
            importer,
            "INSERT INTO public.a_ward (id,name) VALUES (?,?)",
            IntStream.range(first, first + 10_000).mapToObj(id -> List.of(id, "w" + id)));
        importer.commit();
      }
    }
    Statement grid = connection.createStatement();
    grid.setMaxRows(200);
    ResultSet page = grid.executeQuery("SELECT * FROM public.a_ward");
    ResultSetMetaData columns = page.getMetaData();
    List<String> firstPage = Sql.rows(page);
    grid.setMaxRows(400);
    assertThat(Sql.rows(grid.executeQuery("SELECT * FROM public.a_ward")))
        .hasSize(400)
        .startsWith(firstPage.toArray(String[]::new));

    PreparedStatement edit =
        connection.prepareStatement(
            "UPDATE %s.%s SET %s=? WHERE id=?"
                .formatted(
                    columns.getSchemaName(2), columns.getTableName(2), columns.getColumnName(2)));
    edit.setString(1, "edited");
    edit.setInt(2, 7);
    assertThat(edit.executeUpdate()).isEqualTo(1);

    String filtered = "SELECT * FROM (\nSELECT * FROM a_ward\n) z_q WHERE name = 'edited'";
    assertThat(Sql.rows(grid.executeQuery(filtered))).containsExactly("7|edited");
    assertThat(Sql.rows(grid.executeQuery("SELECT COUNT(*) FROM (SELECT * FROM a_ward\n) dbvrcnt")))
        .containsExactly("20000");
  }
}
