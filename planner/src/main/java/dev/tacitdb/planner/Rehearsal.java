package dev.tacitdb.planner;

import dev.tacitdb.planner.optimize.Optimizer;
import dev.tacitdb.planner.optimize.PlanSearch;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Plans a made-up query, once in a JVM, so that Calcite's classes load while something else is
 * awaited. Nothing of it reaches a server.
 */
public final class Rehearsal {
  public static final Rehearsal DRIVER = new Rehearsal(Rehearsal::bind);
  public static final Rehearsal SERVER = new Rehearsal(Rehearsal::search);

  private final Act act;
  private final AtomicBoolean started = new AtomicBoolean();
  private volatile boolean done;

  @FunctionalInterface
  private interface Act {
    void run() throws SQLException;
  }

  private record FixedCatalog(Catalog known) implements CatalogSource {
    @Override
    public Catalog fetch() {
      return known;
    }
  }

  /** Where the driver's part ends. */
  private static final class SearchReached extends SQLException {
    private static final long serialVersionUID = 1;
  }

  private Rehearsal(Act act) {
    this.act = act;
  }

  public void start() {
    if (!started.getAndSet(true)) {
      var thread = new Thread(this::finish, "tacit-rehearsal");
      thread.setDaemon(true);
      thread.start();
    }
  }

  /**
   * Must come before real planning. Calcite's classes initialise one another in cycles, in which
   * two threads could deadlock.
   */
  public void finish() {
    if (done) {
      return;
    }
    synchronized (Rehearsal.class) {
      try {
        if (!done) {
          act.run();
        }
      } catch (SQLException e) {
        throw new IllegalStateException("The planner does not work", e);
      } finally {
        done = true;
      }
    }
  }

  private static void bind() throws SQLException {
    PlanService noServer =
        request -> {
          throw new SearchReached();
        };
    var planner = new StatementPlanner(new FixedCatalog(catalog()), noServer, "", Mode.OBLIVIOUS);
    try {
      planner.plan(planner.parse("SELECT * FROM t WHERE a = 1"), List.of());
    } catch (SearchReached expected) {
      // All that the driver needs has been loaded.
    }
  }

  private static void search() throws SQLException {
    var scan = new Plan(0, List.of(new Step.Scan(1, List.of(0))), new Plan.Reply());
    new Optimizer(new PlanSearch()).optimize(scan, catalog());
  }

  private static Catalog catalog() {
    var column = new Catalog.Column("a", SqlType.INTEGER, false, 1);
    return new Catalog(0, List.of(new Catalog.Table(1, "t", List.of(column), List.of(), 1000)));
  }
}
