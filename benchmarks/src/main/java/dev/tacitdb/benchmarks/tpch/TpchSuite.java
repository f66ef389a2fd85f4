package dev.tacitdb.benchmarks.tpch;

import dev.tacitdb.benchmarks.Contender;
import dev.tacitdb.benchmarks.Contest;
import dev.tacitdb.benchmarks.LocalServer;
import dev.tacitdb.benchmarks.Parameters;
import dev.tacitdb.benchmarks.Product;
import dev.tacitdb.benchmarks.Queries;
import dev.tacitdb.benchmarks.Sql;
import dev.tacitdb.benchmarks.Suite;
import dev.tacitdb.benchmarks.Tpch;
import io.trino.tpch.TextPool;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.TimeValue;

/** Loads TPC-H and runs its 22 queries. */
public final class TpchSuite implements Suite {
  /** Without them some of PostgreSQL's plans take hours. The others have no need of them. */
  private static final List<String> POSTGRES_INDEXES =
      List.of(
          "lineitem (l_partkey, l_suppkey)",
          "lineitem (l_suppkey)",
          "orders (o_custkey)",
          "partsupp (ps_suppkey)",
          "customer (c_nationkey)",
          "supplier (s_nationkey)");

  private static final TimeValue WARM_UP = TimeValue.milliseconds(300);

  /** Below it the generator repeats keys. */
  private static final double LEAST_SCALE = 0.01;

  @Override
  public String summary() {
    return "TPC-H: loading and the 22 queries. Takes -p scale, serve, rivals, only and turns";
  }

  @Override
  public Report run(Options options, Path folder)
      throws IOException, SQLException, RunnerException, CommandLineOptionException {
    double scale = Parameters.positive(options, "scale", "1");
    if (scale < LEAST_SCALE) {
      throw new CommandLineOptionException("scale must be at least " + LEAST_SCALE);
    }

    var queries = new Queries(options, "TPC-H at scale factor " + scale, Tpch.queries(), WARM_UP);
    // The generator's one-time cost must not fall on the first to load.
    TextPool.getDefaultTextPool();
    var contest = new Contest(options, folder, LocalServer.DEFAULT_BUDGET);
    contest.run(
        contender -> load(contender, scale),
        tacit -> {},
        (contenders, server) -> queries.time(contenders));
    return queries.report(contest.loadTable() + contest.serverTable());
  }

  private static void load(Contender contender, double scale) throws SQLException {
    Tpch.load(contender.connection(), scale, "protection = 'oblivious'");
    if (contender.product() == Product.POSTGRESQL) {
      for (String index : POSTGRES_INDEXES) {
        Sql.run(contender.connection(), "CREATE INDEX ON " + index);
      }
    }
  }
}
