package dev.tacitdb.it.conformance;

import java.io.IOException;
import java.security.NoSuchAlgorithmException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import net.hydromatic.sqllogictest.ISqlTestOperation;
import net.hydromatic.sqllogictest.OptionsParser;
import net.hydromatic.sqllogictest.SltSqlStatement;
import net.hydromatic.sqllogictest.SltTestFile;
import net.hydromatic.sqllogictest.SqlTestQuery;
import net.hydromatic.sqllogictest.TestStatistics;
import net.hydromatic.sqllogictest.executors.JdbcExecutor;

/** All the statements of a file of the corpus, and a sample of its queries. */
final class LogicFile {
  private static final int HANG_SECONDS = 30;

  private final List<ISqlTestOperation> records = new ArrayList<>();

  /** Only its check of a result is used, since its own runs stop at a statement that fails. */
  private final JdbcExecutor checker;

  LogicFile(String resource, int every) throws IOException {
    var options = new OptionsParser(false, System.out, System.err).getOptions();
    var file = new SltTestFile(resource);
    file.parse(options);
    int queries = 0;
    for (ISqlTestOperation record : file.fileContents) {
      if (record instanceof SltSqlStatement || queries++ % every == 0) {
        records.add(record);
      }
    }
    checker = new JdbcExecutor(options, "", "", "") {};
  }

  int records() {
    return records.size();
  }

  /** What went wrong, by the record's position. */
  Map<Integer, String> failuresOn(String url) throws SQLException {
    Map<Integer, String> failures = new TreeMap<>();
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(HANG_SECONDS);
      for (int i = 0; i < records.size(); i++) {
        Optional<String> failure =
            records.get(i) instanceof SqlTestQuery query
                ? failureOf(statement, query)
                : failureOf(statement, (SltSqlStatement) records.get(i));
        if (failure.isPresent()) {
          failures.put(i, failure.get());
        }
      }
    }
    return failures;
  }

  private Optional<String> failureOf(Statement statement, SqlTestQuery query) {
    try (ResultSet rows = statement.executeQuery(query.getQuery())) {
      var tally = new TestStatistics(false, 0);
      checker.validate(query, rows, query.outputDescription, tally);
      return Optional.of("A wrong answer to " + query.getQuery())
          .filter(unused -> tally.getFailedTestCount() > 0);
    } catch (SQLException | NoSuchAlgorithmException e) {
      return Optional.of(e.getMessage() + ": " + query.getQuery());
    }
  }

  private static Optional<String> failureOf(Statement statement, SltSqlStatement record) {
    try {
      statement.execute(record.statement);
      return Optional.of("No error from " + record.statement).filter(unused -> !record.shouldPass);
    } catch (SQLException e) {
      return Optional.of(e.getMessage() + ": " + record.statement)
          .filter(unused -> record.shouldPass);
    }
  }
}
