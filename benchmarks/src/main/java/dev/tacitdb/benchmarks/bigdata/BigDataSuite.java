package dev.tacitdb.benchmarks.bigdata;

import dev.tacitdb.benchmarks.Contest;
import dev.tacitdb.benchmarks.LocalServer;
import dev.tacitdb.benchmarks.Parameters;
import dev.tacitdb.benchmarks.Queries;
import dev.tacitdb.benchmarks.Sql;
import dev.tacitdb.benchmarks.Suite;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.TimeValue;

/** Queries 1 to 3 of the Big Data Benchmark, with the sizes and constants of ObliDB's paper. */
public final class BigDataSuite implements Suite {
  public static final Map<String, String> QUERIES =
      Collections.unmodifiableMap(
          new TreeMap<>(
              Map.of(
                  "Q1",
                  "SELECT pageURL, pageRank FROM rankings WHERE pageRank > 1000",
                  "Q2",
                  """
                  SELECT substr(sourceIP, 1, 8), sum(adRevenue) FROM uservisits
                  GROUP BY substr(sourceIP, 1, 8)""",
                  "Q3",
                  """
                  SELECT sourceIP, totalRevenue, avgPageRank
                  FROM (SELECT sourceIP, avg(pageRank) AS avgPageRank, sum(adRevenue) AS totalRevenue
                        FROM rankings AS r, uservisits AS uv
                        WHERE r.pageURL = uv.destURL
                          AND uv.visitDate BETWEEN DATE '1980-01-01' AND DATE '1980-04-01'
                        GROUP BY uv.sourceIP) AS totals
                  ORDER BY totalRevenue DESC LIMIT 1""")));

  /** Two of the queries are so short that the JIT compilers' work shows. */
  private static final TimeValue WARM_UP = TimeValue.seconds(3);

  @Override
  public String summary() {
    return "The Big Data Benchmark. Takes -p rows, indexes, storage, serve, rivals, only and turns";
  }

  @Override
  public Report run(Options options, Path folder)
      throws IOException, SQLException, RunnerException, CommandLineOptionException {
    List<Integer> sizes = Parameters.rows(options, "360000");
    List<String> storage = Parameters.among(options, "storage", Sql.STORAGES, "auto");
    List<String> indexes = Parameters.among(options, "indexes", List.of("yes", "no"), "yes");
    if (sizes.size() != 1 || storage.size() != 1 || indexes.size() != 1) {
      throw new CommandLineOptionException(
          "bigdata takes one value each of rows, indexes and storage");
    }
    var logs = new WebLogs(sizes.get(0), indexes.contains("yes"));
    String title =
        "Big Data Benchmark, %d pages, %s indexes"
            .formatted(logs.pages(), logs.indexed() ? "with" : "without");
    var queries = new Queries(options, title, QUERIES, WARM_UP);
    var contest = new Contest(options, folder, LocalServer.DEFAULT_BUDGET);
    contest.run(
        contender -> logs.load(contender.connection(), storage.get(0)),
        tacit -> Sql.run(tacit.connection(), "REINDEX TABLE rankings", "REINDEX TABLE uservisits"),
        (contenders, server) -> queries.time(contenders));
    return queries.report(contest.serverTable());
  }
}
