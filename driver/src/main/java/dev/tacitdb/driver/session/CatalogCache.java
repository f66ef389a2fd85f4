package dev.tacitdb.driver.session;

import dev.tacitdb.driver.wire.EngineChannel;
import dev.tacitdb.planner.CatalogSource;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.message.Request;
import dev.tacitdb.protocol.message.TableSize;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The catalog as a connection last saw it. The engine says when it is stale. */
final class CatalogCache implements CatalogSource {
  private final EngineChannel channel;
  private @Nullable Catalog known;

  CatalogCache(EngineChannel channel) {
    this.channel = channel;
  }

  @Override
  public Catalog known() throws SQLException {
    return known == null ? fetch() : known;
  }

  @Override
  public Catalog fetch() throws SQLException {
    known = channel.call(new Request.ReadCatalog()).catalog();
    return known;
  }

  void forget() {
    known = null;
  }

  void resize(TableSize size) {
    for (int i = 0; known != null && i < known.tables().size(); i++) {
      Catalog.Table table = known.tables().get(i);
      if (table.id() == size.table() && table.slots() != size.slots()) {
        var tables = new ArrayList<>(known.tables());
        tables.set(i, table.withSlots(size.slots()));
        known = known.withTables(List.copyOf(tables));
      }
    }
  }
}
