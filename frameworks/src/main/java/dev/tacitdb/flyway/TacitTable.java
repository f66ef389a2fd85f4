package dev.tacitdb.flyway;

import java.sql.SQLException;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.jdbc.JdbcTemplate;

/** A table, which to Flyway is mostly its history. */
final class TacitTable extends Table<TacitDatabase, TacitSchema> {
  TacitTable(JdbcTemplate jdbc, TacitDatabase database, TacitSchema schema, String name) {
    super(jdbc, database, schema, name);
  }

  @Override
  protected boolean doExists() throws SQLException {
    return schema.names("TABLE").contains(name);
  }

  /** Tacit locks whole tables, so this holds off other migrations even while there are no rows. */
  @Override
  protected void doLock() throws SQLException {
    jdbcTemplate.execute("SELECT installed_rank FROM " + this + " FOR UPDATE");
  }

  @Override
  protected void doDrop() throws SQLException {
    jdbcTemplate.execute("DROP TABLE " + this + " CASCADE");
  }
}
