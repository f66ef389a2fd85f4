package dev.tacitdb.planner;

import dev.tacitdb.planner.binding.Binder;
import dev.tacitdb.planner.optimize.Optimizer;
import dev.tacitdb.planner.optimize.PlanSearch;
import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.planner.optimize.problem.Messages;
import dev.tacitdb.planner.optimize.problem.Point;
import dev.tacitdb.planner.shape.Environment;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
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
  public static final Rehearsal DRIVER = new Rehearsal(Rehearsal::bind, Rehearsal::approve);
  public static final Rehearsal SERVER = new Rehearsal(Rehearsal::search, () -> {});

  private static final Point JOIN = Point.after(3);

  private final Act act;
  private final Act meanwhile;
  private final AtomicBoolean started = new AtomicBoolean();
  private volatile boolean done;

  @FunctionalInterface
  private interface Act {
    void run() throws SQLException;
  }

  /** Whoever would wait for the first act runs the second, which must not use Calcite. */
  private Rehearsal(Act act, Act meanwhile) {
    this.act = act;
    this.meanwhile = meanwhile;
  }

  public void start() {
    if (!started.getAndSet(true)) {
      var thread = new Thread(this::perform, "tacit-rehearsal");
      thread.setDaemon(true);
      thread.start();
    }
  }

  /**
   * Must come before real planning. Calcite's classes initialise one another in cycles, in which
   * two threads could deadlock.
   */
  public void finish() {
    if (!done) {
      run(meanwhile);
      perform();
    }
  }

  private void perform() {
    synchronized (Rehearsal.class) {
      try {
        if (!done) {
          run(act);
        }
      } finally {
        done = true;
      }
    }
  }

  private static void run(Act act) {
    try {
      act.run();
    } catch (SQLException e) {
      throw new IllegalStateException("The planner does not work", e);
    }
  }

  private static void bind() {
    var parsed = new ParsedStatement("SELECT * FROM t WHERE a = 1", new Environment(""));
    Binder.bind(catalog(), parsed.against(catalog()).freshShape(), List.of());
  }

  /** Takes a join and a grouping from their logical plan to the message that would run them. */
  private static void approve() throws SQLException {
    var isNull =
        new Expr.Call(
            Operator.IS_NULL, List.of(new Expr.Column(0, SqlType.INTEGER)), SqlType.BOOLEAN);
    var count = new Step.AggregateCall(Step.AggregateFunction.COUNT_ROWS, 0, false, SqlType.BIGINT);
    var keys = List.of(new Step.JoinKey(0, 0, false));
    List<Step> steps =
        List.of(
            new Step.Scan(1, List.of(0)),
            new Step.Filter(0, isNull),
            new Step.Scan(1, List.of(0)),
            new Step.Join(
                1,
                2,
                Step.JoinKind.INNER,
                keys,
                List.of(0),
                Expr.TRUE,
                false,
                Step.Lookup.CHEAPEST),
            new Step.Aggregate(3, List.of(0), List.of(count), Step.Grouping.SORT));
    PlanService standIn = request -> Messages.reply(List.of(new Choice.Join(JOIN, 0b01)));
    Plan plan =
        new Optimizer(standIn).optimize(new Plan(0, steps, new Plan.Reply()), catalog()).plan();
    dev.tacitdb.protocol.message.Messages.prepare(plan);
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
