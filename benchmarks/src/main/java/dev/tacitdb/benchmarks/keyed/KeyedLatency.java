package dev.tacitdb.benchmarks.keyed;

import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One statement at a time on a random key, in autocommit, so that each write is made durable. */
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 4, time = 2)
@Measurement(iterations = 3, time = 1)
public class KeyedLatency {
  /** A free id. Its row is deleted outside the measured time, so that the table stays as it is. */
  @State(Scope.Thread)
  public static class Vacancy {
    long id;

    @Setup(Level.Invocation)
    public void choose(Client client) {
      id = client.freeId();
    }

    @TearDown(Level.Invocation)
    public void clear(Client client) throws SQLException {
      client.accounts().delete(id);
    }
  }

  /** A row that is inserted outside the measured time. */
  @State(Scope.Thread)
  public static class Visitor {
    long id;

    @Setup(Level.Invocation)
    public void add(Client client) throws SQLException {
      id = client.freeId();
      client.accounts().insert(id);
    }
  }

  @Benchmark
  public void select(Client client) throws SQLException {
    client.accounts().select(client.storedId());
  }

  @Benchmark
  public void range50(Client client) throws SQLException {
    client.accounts().page(client.storedId());
  }

  @Benchmark
  public void update(Client client) throws SQLException {
    client.accounts().update(client.storedId());
  }

  @Benchmark
  public void insert(Client client, Vacancy vacancy) throws SQLException {
    client.accounts().insert(vacancy.id);
  }

  @Benchmark
  public void delete(Client client, Visitor visitor) throws SQLException {
    client.accounts().delete(visitor.id);
  }
}
