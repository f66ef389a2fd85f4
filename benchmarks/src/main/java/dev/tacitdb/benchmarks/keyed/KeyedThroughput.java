package dev.tacitdb.benchmarks.keyed;

import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/** Keyed selects and durable keyed updates in a second, over 1, 8 and 64 connections. */
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.SECONDS)
@Fork(1)
@Warmup(iterations = 4, time = 2)
@Measurement(iterations = 3, time = 1)
public class KeyedThroughput {
  @Benchmark
  @Threads(1)
  public void reads1(Client client) throws SQLException {
    client.accounts().select(client.storedId());
  }

  @Benchmark
  @Threads(8)
  public void reads8(Client client) throws SQLException {
    client.accounts().select(client.storedId());
  }

  @Benchmark
  @Threads(64)
  public void reads64(Client client) throws SQLException {
    client.accounts().select(client.storedId());
  }

  @Benchmark
  @Threads(1)
  public void writes1(Client client) throws SQLException {
    client.accounts().update(client.storedId());
  }

  @Benchmark
  @Threads(8)
  public void writes8(Client client) throws SQLException {
    client.accounts().update(client.storedId());
  }

  @Benchmark
  @Threads(64)
  public void writes64(Client client) throws SQLException {
    client.accounts().update(client.storedId());
  }
}
