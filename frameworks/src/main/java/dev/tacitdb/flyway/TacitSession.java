package dev.tacitdb.flyway;

import org.flywaydb.core.internal.database.base.Connection;

/** A connection, whose schema never changes. */
final class TacitSession extends Connection<TacitDatabase> {
  TacitSession(TacitDatabase database, java.sql.Connection connection) {
    super(database, connection);
  }

  @Override
  protected String getCurrentSchemaNameOrSearchPath() {
    return TacitSchema.ONLY;
  }

  @Override
  public TacitSchema getSchema(String name) {
    return new TacitSchema(jdbcTemplate, database, name);
  }
}
