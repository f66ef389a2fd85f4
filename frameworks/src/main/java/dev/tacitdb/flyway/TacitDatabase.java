package dev.tacitdb.flyway;

import java.sql.Connection;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.database.base.Database;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.jdbc.JdbcConnectionFactory;
import org.flywaydb.core.internal.jdbc.StatementInterceptor;

/** What Flyway needs to know of the database as a whole. */
final class TacitDatabase extends Database<TacitSession> {
  TacitDatabase(
      Configuration configuration,
      JdbcConnectionFactory connections,
      StatementInterceptor interceptor) {
    super(configuration, connections, interceptor);
  }

  @Override
  protected TacitSession doGetConnection(Connection connection) {
    return new TacitSession(this, connection);
  }

  /** Every version is. */
  @Override
  public void ensureSupported(Configuration configuration) {}

  @Override
  public boolean supportsDdlTransactions() {
    return true;
  }

  /** A migration and its row in the history then commit together. */
  @Override
  public boolean useSingleConnection() {
    return true;
  }

  @Override
  public String getBooleanTrue() {
    return "TRUE";
  }

  @Override
  public String getBooleanFalse() {
    return "FALSE";
  }

  @Override
  public boolean catalogIsSchema() {
    return false;
  }

  @Override
  protected String getEscapedQuote() {
    return "\"\"";
  }

  @Override
  public String doQuote(String name) {
    return '"' + name.replace("\"", getEscapedQuote()) + '"';
  }

  /** The columns are those that Flyway reads and writes on any database. */
  @Override
  @SuppressWarnings("rawtypes") // Flyway declares it so.
  public String getRawCreateScript(Table table, boolean baseline) {
    return """
        CREATE TABLE %s (
          installed_rank INTEGER PRIMARY KEY, version TEXT, description TEXT NOT NULL,
          type TEXT NOT NULL, script TEXT NOT NULL, checksum INTEGER, installed_by TEXT NOT NULL,
          installed_on TIMESTAMP NOT NULL DEFAULT localtimestamp, execution_time INTEGER NOT NULL,
          success BOOLEAN NOT NULL);
        %s
        """
        .formatted(table, baseline ? getBaselineStatement(table) + ";" : "");
  }
}
