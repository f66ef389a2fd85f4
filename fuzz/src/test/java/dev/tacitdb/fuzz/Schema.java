package dev.tacitdb.fuzz;

import dev.tacitdb.planner.CatalogSource;
import dev.tacitdb.planner.Command;
import dev.tacitdb.planner.StatementPlanner;
import dev.tacitdb.planner.access.UserNames;
import dev.tacitdb.planner.optimize.PlanSearch;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** The tables that the statements in statements.sql use. */
record Schema(Catalog known) implements CatalogSource {
  private static final long SLOTS = 100_000;

  static Schema create() throws IOException, SQLException {
    var catalog = new Catalog(1, List.of());
    for (String sql : Seeds.lines("schema.sql")) {
      var planner =
          new StatementPlanner(
              new Schema(catalog), new PlanSearch(), UserNames.OWNER, Mode.OBLIVIOUS);
      catalog = ((Command.ChangeSchema) planner.plan(planner.parse(sql), List.of())).after();
    }
    return new Schema(
        catalog.withTables(catalog.tables().stream().map(t -> t.withSlots(SLOTS)).toList()));
  }

  @Override
  public Catalog fetch() {
    return known;
  }
}
