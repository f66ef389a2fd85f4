package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetaDataTest extends ConnectedTest {
  @BeforeEach
  void createTables() throws SQLException {
    run(
        "CREATE TABLE a_b (z INTEGER, y CHAR(2), amount DECIMAL(5,2), PRIMARY KEY (z, y))",
        "CREATE TABLE axb (note TEXT)");
  }

  @Test
  void theUrlIsShownWithoutItsProperties() throws SQLException {
    assertThat(connection.getMetaData().getURL()).isEqualTo(server.address());
    assertThat(connection.getMetaData().getDatabaseProductName()).isEqualTo("Tacit");
  }

  @ParameterizedTest
  @CsvSource({"%, a_b axb", "a_b, a_b axb", "a\\_b, a_b", "%x%, axb", "a, ''", "a%b%_, ''"})
  void tablesAreFoundByPattern(String pattern, String names) throws SQLException {
    assertThat(
            String.join(
                " ",
                Sql.rows(
                    connection.getMetaData().getTables(null, "public", pattern, null),
                    "TABLE_NAME")))
        .isEqualTo(names);
  }

  @Test
  void columnsAndKeysAreListed() throws SQLException {
    DatabaseMetaData meta = connection.getMetaData();

    assertThat(
            Sql.rows(
                meta.getColumns(null, null, "a\\_b", null),
                "COLUMN_NAME",
                "DATA_TYPE",
                "COLUMN_SIZE",
                "DECIMAL_DIGITS",
                "IS_NULLABLE",
                "ORDINAL_POSITION"))
        .containsExactly("z|4|10|0|NO|1", "y|1|2|0|NO|2", "amount|2|5|2|YES|3");
    assertThat(Sql.rows(meta.getPrimaryKeys(null, "public", "a_b"), "COLUMN_NAME", "KEY_SEQ"))
        .containsExactly("y|2", "z|1");
    assertThat(Sql.rows(meta.getTables(null, "other", "%", null))).isEmpty();
  }

  @Test
  void viewsSequencesAndCommentsAreListedAndFollowRenames() throws SQLException {
    run(
        "ALTER TABLE axb ADD n SERIAL, ADD m INT GENERATED ALWAYS AS IDENTITY",
        "CREATE VIEW notes AS SELECT note, n * 2 AS twice FROM axb",
        "COMMENT ON TABLE axb IS 'it''s a \"table\"'",
        "COMMENT ON COLUMN axb.n IS 'счётчик'",
        "COMMENT ON COLUMN axb.m IS 'goes with its column'",
        "COMMENT ON VIEW notes IS 'a view'",
        "COMMENT ON SEQUENCE axb_n_seq IS 'a sequence'",
        "ALTER TABLE axb DROP m, ADD m INT DEFAULT 6 * 7",
        "ALTER TABLE axb RENAME n TO id",
        "ALTER TABLE axb RENAME TO memo",
        "ALTER SEQUENCE axb_n_seq RENAME TO \"Ids\"");
    DatabaseMetaData meta = connection.getMetaData();

    String[] types = Sql.rows(meta.getTableTypes()).toArray(String[]::new);
    assertThat(
            Sql.rows(meta.getTables(null, null, "%", types), "TABLE_TYPE", "TABLE_NAME", "REMARKS"))
        .containsExactly(
            "SEQUENCE|Ids|a sequence",
            "TABLE|a_b|null",
            "TABLE|memo|it's a \"table\"",
            "VIEW|notes|a view");
    assertThat(
            Sql.rows(
                meta.getColumns(null, "", "memo", "%"),
                "COLUMN_NAME",
                "REMARKS",
                "COLUMN_DEF",
                "IS_AUTOINCREMENT"))
        .containsExactly(
            "note|null|null|NO", "id|счётчик|nextval('\"Ids\"'::regclass)|YES", "m|null|6 * 7|NO");
    assertThat(Sql.rows(meta.getColumns(null, null, "notes", "%"), "COLUMN_NAME", "DATA_TYPE"))
        .containsExactly("note|" + Types.VARCHAR, "twice|" + Types.INTEGER);
  }

  @Test
  void theBestRowIdentifierIsAKeyWithoutNulls() throws SQLException {
    run("ALTER TABLE axb ADD UNIQUE (note), ADD code INT NOT NULL UNIQUE");
    DatabaseMetaData meta = connection.getMetaData();

    assertThat(Sql.rows(meta.getBestRowIdentifier(null, null, "a_b", 0, true), "COLUMN_NAME"))
        .containsExactly("z", "y");
    assertThat(Sql.rows(meta.getBestRowIdentifier(null, null, "axb", 0, true), "COLUMN_NAME"))
        .containsExactly("code");
  }

  @Test
  void everyListedTypeMakesAColumnOfThatType() throws SQLException {
    DatabaseMetaData meta = connection.getMetaData();
    var columns = new StringJoiner(", ", "CREATE TABLE typed (", ")");
    for (ResultSet type = meta.getTypeInfo(); type.next(); ) {
      String size = type.getString("CREATE_PARAMS") == null ? "" : "(5)";
      columns.add("\"%1$s\" %1$s%2$s".formatted(type.getString("TYPE_NAME"), size));
    }
    run(columns.toString());

    assertThat(Sql.rows(meta.getColumns(null, null, "typed", null), "TYPE_NAME", "DATA_TYPE"))
        .isEqualTo(Sql.rows(meta.getTypeInfo(), "TYPE_NAME", "DATA_TYPE"));
  }

  @Test
  void everyMethodAnswers() throws ReflectiveOperationException, SQLException {
    DatabaseMetaData meta = connection.getMetaData();
    for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
      if (!Modifier.isStatic(method.getModifiers())) {
        Object[] zeros =
            Stream.of(method.getParameterTypes())
                .map(type -> Array.get(Array.newInstance(type, 1), 0))
                .toArray();
        Object answer = method.invoke(meta, zeros);
        assertThat(answer instanceof ResultSet rows ? Sql.rows(rows) : answer)
            .as(method.getName())
            .isNotNull();
      }
    }
  }

  @Test
  void aPreparedStatementDescribesItselfBeforeItRuns() throws SQLException {
    PreparedStatement select =
        connection.prepareStatement("SELECT amount AS x, z + 1 FROM a_b WHERE z = ?");
    ResultSetMetaData result = select.getMetaData();

    assertThat(
            List.of(
                result.getTableName(1),
                result.getColumnLabel(1),
                result.getPrecision(1),
                result.getScale(1),
                result.isNullable(1),
                result.getTableName(2)))
        .isEqualTo(List.of("a_b", "x", 5, 2, ResultSetMetaData.columnNullable, ""));
    assertThat(select.getParameterMetaData().getParameterType(1)).isEqualTo(Types.INTEGER);
  }
}
