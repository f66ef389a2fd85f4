package dev.tacitdb.benchmarks;

import java.sql.SQLException;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Runs the task of {@link Turns}, in this process so that its connection and plans last. */
@State(Scope.Thread)
public class TimedTask {
  static final AtomicReference<@Nullable Task> CURRENT = new AtomicReference<>();

  /** The parameters only label JMH's results. */
  @Param("")
  public String work = "";

  @Param("")
  public String contender = "";

  private final Task task = Objects.requireNonNull(CURRENT.get());

  @Setup(Level.Invocation)
  public void before() throws SQLException {
    task.before();
  }

  @Benchmark
  public void run() throws SQLException {
    task.run();
  }

  @TearDown(Level.Invocation)
  public void after() throws SQLException {
    task.after();
  }
}
