package dev.tacitdb.hibernate;

import org.hibernate.dialect.Dialect;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolutionInfo;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolver;
import org.jspecify.annotations.Nullable;

/** A service by which Hibernate finds the dialect with no setting. */
public final class TacitDialectResolver implements DialectResolver {
  private static final long serialVersionUID = 1;

  @Override
  public @Nullable Dialect resolveDialect(DialectResolutionInfo database) {
    return "Tacit".equals(database.getDatabaseName()) ? new TacitDialect() : null;
  }
}
