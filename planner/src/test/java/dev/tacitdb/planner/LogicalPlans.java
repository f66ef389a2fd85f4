package dev.tacitdb.planner;

import dev.tacitdb.planner.access.UserNames;
import dev.tacitdb.planner.binding.Binder;
import dev.tacitdb.planner.shape.Environment;
import dev.tacitdb.planner.syntax.Parser;
import dev.tacitdb.planner.syntax.Statement;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Plan;
import java.util.Arrays;
import java.util.List;

/** Binds statements without the optimizer or the cache. */
public final class LogicalPlans {
  private LogicalPlans() {}

  public static Plan plan(Catalog catalog, String sql) {
    return run(catalog, sql).plan();
  }

  /** The logical plan, with the secrets that go with it. */
  public static Command.Run run(Catalog catalog, String sql, Object... arguments) {
    var parsed = new ParsedStatement(sql, new Environment(UserNames.OWNER));
    var bound = Binder.bind(catalog, parsed.freshShape(), Arrays.asList(arguments));
    return bound.run(bound.plan(), parsed.shape(), List.of(Arrays.asList(arguments)));
  }

  /** The catalog after these statements of DDL, with the same slots in every table. */
  public static Catalog catalog(long slots, String... definitions) {
    var catalog = new Catalog(1, List.of());
    for (String sql : definitions) {
      Statement statement = Parser.parse(sql, UserNames.OWNER);
      Command command =
          SchemaCommands.of(statement, catalog, new Environment(UserNames.OWNER), Mode.OBLIVIOUS);
      catalog = ((Command.ChangeSchema) command).after();
    }
    return catalog.withTables(catalog.tables().stream().map(t -> t.withSlots(slots)).toList());
  }
}
