package dev.tacitdb.flyway;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import org.flywaydb.core.internal.database.base.Schema;
import org.flywaydb.core.internal.jdbc.JdbcTemplate;

/** The one schema that there is, or another that Flyway has been told to use. */
final class TacitSchema extends Schema<TacitDatabase, TacitTable> {
  static final String ONLY = "public";

  /** Sequences come last, since a table takes its own with it. */
  private static final List<String> KINDS = List.of("VIEW", "TABLE", "SEQUENCE");

  TacitSchema(JdbcTemplate jdbc, TacitDatabase database, String name) {
    super(jdbc, database, name);
  }

  @Override
  protected boolean doExists() {
    return name.equals(ONLY);
  }

  @Override
  protected boolean doEmpty() throws SQLException {
    return names(KINDS.toArray(String[]::new)).isEmpty();
  }

  @Override
  protected void doCreate() throws SQLException {
    throw noOtherSchema();
  }

  @Override
  protected void doDrop() throws SQLException {
    throw noOtherSchema();
  }

  @Override
  protected void doClean() throws SQLException {
    for (String kind : KINDS) {
      for (String relation : names(kind)) {
        jdbcTemplate.execute(
            "DROP %s IF EXISTS %s CASCADE".formatted(kind, database.quote(relation)));
      }
    }
  }

  @Override
  protected TacitTable[] doAllTables() throws SQLException {
    return names("TABLE").stream().map(this::getTable).toArray(TacitTable[]::new);
  }

  @Override
  public TacitTable getTable(String table) {
    return new TacitTable(jdbcTemplate, database, this, table);
  }

  List<String> names(String... kinds) throws SQLException {
    var names = new ArrayList<String>();
    try (ResultSet found =
        jdbcTemplate.getConnection().getMetaData().getTables(null, name, "%", kinds)) {
      while (found.next()) {
        names.add(found.getString("TABLE_NAME"));
      }
    }
    return names;
  }

  private static SQLException noOtherSchema() {
    return new SQLFeatureNotSupportedException(
        "Tacit has only the schema public. Take any other out of Flyway's settings", "0A000");
  }
}
