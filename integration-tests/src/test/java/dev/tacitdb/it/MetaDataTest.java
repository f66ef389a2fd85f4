package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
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
