package dev.tacitdb.jdbc.statement;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import dev.tacitdb.driver.session.DatabaseSession;
import dev.tacitdb.driver.session.Result;
import dev.tacitdb.driver.session.Work;
import dev.tacitdb.driver.wire.Cancellation;
import dev.tacitdb.protocol.SqlState;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs scripts and batches on a session. */
abstract class AbstractStatement extends ResultHolder {
  private volatile @Nullable Cancellation running;

  /** One statement of a script, and its arguments. */
  record Part(Executable executable, List<@Nullable Object> arguments) {}

  /** A script's statements, each of which may be parsed only when its turn comes. */
  record Script(List<Work<Part>> parts) {}

  AbstractStatement(Connection connection, DatabaseSession session) {
    super(connection, session);
  }

  @Override
  public void cancel() {
    stop();
  }

  @Override
  final boolean stop() {
    Cancellation cancellation = running;
    if (cancellation != null) {
      cancellation.cancel();
    }
    return cancellation != null;
  }

  /** Returns whether the first result is a result set. */
  final boolean run(Script script) throws SQLException {
    return perform(
        script.parts().size() > 1,
        () -> {
          for (Work<Part> part : script.parts()) {
            keep(part.run());
          }
          return results.resultSet() != null;
        });
  }

  final ResultSet query(Script script) throws SQLException {
    return perform(
        false,
        () -> {
          if (script.parts().size() > 1) {
            throw SqlState.TOO_MANY_RESULTS.exception(
                "There are several statements, and none was run. Use execute");
          }
          Part part = script.parts().get(0).run();
          if (!part.executable().givesResultSet()) {
            throw SqlState.NO_DATA.exception(
                "The statement gives no rows, and was not run. Use executeUpdate");
          }
          keep(part);
          return requireNonNull(results.resultSet());
        });
  }

  /** Gives the count of the first statement. */
  final long update(Script script) throws SQLException {
    return perform(
        script.parts().size() > 1,
        () -> {
          for (Work<Part> next : script.parts()) {
            Part part = next.run();
            refuseRows(part.executable().givesResultSet());
            keep(part);
          }
          return results.updateCount();
        });
  }

  /** Runs a batch entry by entry. An entry's count is that of all its statements. */
  final long[] runEach(List<Work<Script>> batch) throws SQLException {
    return runBatch(
        batch.size(),
        true,
        () -> {
          var counts = new long[batch.size()];
          for (int i = 0; i < counts.length; i++) {
            for (Work<Part> next : batch.get(i).run().parts()) {
              Part part = next.run();
              Executable executable = part.executable();
              refuseRows(executable.onlyReads());
              counts[i] +=
                  count(executable, session.execute(executable.invocation(part.arguments(), 0)));
            }
          }
          return counts;
        });
  }

  /** Runs the batch of a set-oriented statement as one. */
  final long[] runSet(Executable insert, List<List<@Nullable Object>> batch) throws SQLException {
    return runBatch(
        batch.size(),
        false,
        () -> {
          Result result = session.executeSet(insert.statement(), batch);
          if (result instanceof Result.Count counted && !counted.each().isEmpty()) {
            return Longs.toArray(counted.each());
          }
          count(insert, result);
          return repeat(insert.statement().valuesRowCount(), batch.size());
        });
  }

  /**
   * A batch is all or nothing, so on an error each of its entries counts as failed. A timeout keeps
   * its own class, as JDBC requires.
   */
  private long[] runBatch(int size, boolean several, Work<long[]> batch) throws SQLException {
    checkOpen();
    try {
      return perform(several, size == 0 ? () -> new long[0] : batch);
    } catch (SQLTimeoutException e) {
      throw e;
    } catch (SQLException e) {
      var failure =
          new BatchUpdateException(
              e.getMessage(), e.getSQLState(), e.getErrorCode(), repeat(EXECUTE_FAILED, size), e);
      failure.setNextException(e);
      throw failure;
    }
  }

  private <T> T perform(boolean several, Work<T> work) throws SQLException {
    var cancellation = new Cancellation();
    var terms =
        new DatabaseSession.Terms(
            cancellation, getFetchSize(), getLargeMaxRows() > 0, warnings::add);
    results.clear();
    warnings.clear();
    running = cancellation;
    try (var timeout = cancellation.timeOutAfter(TimeUnit.SECONDS.toMillis(getQueryTimeout()))) {
      return session.under(terms, several ? () -> session.together(work) : work);
    } catch (SQLException e) {
      results.clear();
      throw e;
    } finally {
      running = null;
      if (isClosed()) {
        results.clear();
      }
    }
  }

  private void keep(Part part) throws SQLException {
    long maxRows = getLargeMaxRows();
    Executable executable = part.executable();
    Result result = session.execute(executable.invocation(part.arguments(), maxRows));
    if (result instanceof Result.Query query && !executable.givesKeys()) {
      // Not every statement that gives rows can take a LIMIT.
      results.addRows(
          query.columns(), maxRows == 0 ? query.rows() : query.rows().limit(maxRows), origin());
    } else {
      results.addCount(count(executable, result));
    }
  }

  private long count(Executable executable, Result result) throws SQLException {
    if (result instanceof Result.Query returned && executable.givesKeys()) {
      return results.addKeys(returned);
    }
    return result.count();
  }

  private static void refuseRows(boolean givesRows) throws SQLException {
    if (givesRows) {
      throw SqlState.TOO_MANY_RESULTS.exception(
          "The statement gives rows, and was not run. Use executeQuery");
    }
  }

  private static long[] repeat(long count, int times) {
    var counts = new long[times];
    Arrays.fill(counts, count);
    return counts;
  }
}
