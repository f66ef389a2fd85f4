package dev.tacitdb.benchmarks;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Any statement, with its answer checked. The work is the server's, so it needs no fork. */
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(0)
@Warmup(iterations = 0)
@Measurement(iterations = 1, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@State(Scope.Thread)
public class TimedQuery {
  private static final long MAX_PLANNING_NANOS = TimeUnit.SECONDS.toNanos(3);

  @Param("")
  public String url = "";

  @Param("")
  public String sql = "";

  /** The right {@link Answer}, as text. */
  @Param("")
  public String answer = "";

  private @Nullable Connection connection;
  private @Nullable PreparedStatement query;

  /** The sizes that the first runs reveal may prompt new plans. A slow statement gets fewer. */
  @Setup
  public void prepare() throws SQLException {
    connection = DriverManager.getConnection(url);
    query = connection.prepareStatement(sql);
    long start = System.nanoTime();
    for (int i = 0;
        i < Turns.PLANNING_RUNS && System.nanoTime() - start < MAX_PLANNING_NANOS;
        i++) {
      run();
    }
  }

  @TearDown
  public void disconnect() throws SQLException {
    Objects.requireNonNull(connection).close();
  }

  @Benchmark
  public void run() throws SQLException {
    if (!Answer.of(Objects.requireNonNull(query)).toString().equals(answer)) {
      throw new IllegalStateException("A wrong answer to " + sql);
    }
  }
}
