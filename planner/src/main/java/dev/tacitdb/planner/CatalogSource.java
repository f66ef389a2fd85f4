package dev.tacitdb.planner;

import dev.tacitdb.protocol.Catalog;
import java.sql.SQLException;

/** A connection's view of the engine's catalog. */
public interface CatalogSource {
  /** The catalog as last seen, with the slot counts that replies have reported since. */
  Catalog known() throws SQLException;

  /** Asks the engine, at the cost of a round trip. */
  Catalog fetch() throws SQLException;
}
