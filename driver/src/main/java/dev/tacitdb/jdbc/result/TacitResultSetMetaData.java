package dev.tacitdb.jdbc.result;

import static java.util.Objects.requireNonNullElse;

import dev.tacitdb.driver.session.DatabaseSession;
import dev.tacitdb.jdbc.value.Bounds;
import dev.tacitdb.jdbc.value.JdbcType;
import dev.tacitdb.jdbc.value.Product;
import dev.tacitdb.jdbc.value.SelfWrapper;
import dev.tacitdb.planner.Command.ResultColumn;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns of a result. */
public final class TacitResultSetMetaData implements ResultSetMetaData, SelfWrapper {
  private final List<ResultColumn> columns;
  private final @Nullable DatabaseSession session;

  /** Metadata's own listings have no session. */
  public TacitResultSetMetaData(List<ResultColumn> columns, @Nullable DatabaseSession session) {
    this.columns = columns;
    this.session = session;
  }

  @Override
  public int getColumnCount() {
    return columns.size();
  }

  @Override
  public String getColumnLabel(int column) throws SQLException {
    return at(column).label();
  }

  @Override
  public String getColumnName(int column) throws SQLException {
    return getColumnLabel(column);
  }

  @Override
  public String getTableName(int column) throws SQLException {
    return requireNonNullElse(at(column).table(), "");
  }

  @Override
  public String getSchemaName(int column) throws SQLException {
    return at(column).table() == null ? "" : Product.SCHEMA;
  }

  @Override
  public String getCatalogName(int column) {
    return "";
  }

  @Override
  public int getColumnType(int column) throws SQLException {
    return type(column).code();
  }

  @Override
  public String getColumnTypeName(int column) throws SQLException {
    return type(column).name();
  }

  @Override
  public String getColumnClassName(int column) throws SQLException {
    return type(column).objectClass().getName();
  }

  @Override
  public int getPrecision(int column) throws SQLException {
    return type(column).precision();
  }

  @Override
  public int getScale(int column) throws SQLException {
    return type(column).scale();
  }

  @Override
  public int getColumnDisplaySize(int column) throws SQLException {
    return type(column).displaySize();
  }

  @Override
  public int isNullable(int column) throws SQLException {
    return at(column).nullable() ? columnNullable : columnNoNulls;
  }

  @Override
  public boolean isSigned(int column) throws SQLException {
    return type(column).isNumber();
  }

  @Override
  public boolean isCaseSensitive(int column) throws SQLException {
    return type(column).isText();
  }

  @Override
  public boolean isSearchable(int column) {
    return true;
  }

  @Override
  public boolean isAutoIncrement(int column) throws SQLException {
    String tableName = at(column).table();
    String name = at(column).column();
    if (session == null || tableName == null) {
      return false;
    }
    return session
        .knownCatalog()
        .table(tableName)
        .flatMap(table -> table.rules().defaultOf(table.columnNames().indexOf(name)))
        .filter(rule -> !rule.sequences().isEmpty())
        .isPresent();
  }

  @Override
  public boolean isCurrency(int column) {
    return false;
  }

  @Override
  public boolean isReadOnly(int column) throws SQLException {
    return at(column).table() == null;
  }

  @Override
  public boolean isWritable(int column) throws SQLException {
    return !isReadOnly(column);
  }

  @Override
  public boolean isDefinitelyWritable(int column) {
    return false;
  }

  private ResultColumn at(int column) throws SQLException {
    return columns.get(Bounds.index("column", column, columns.size()));
  }

  private JdbcType type(int column) throws SQLException {
    return JdbcType.of(at(column).type());
  }
}
