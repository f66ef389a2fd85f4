package dev.tacitdb.benchmarks.advice;

import dev.tacitdb.benchmarks.Answer;
import dev.tacitdb.benchmarks.Task;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A part of a workload, on one layout. */
final class Statements implements Task {
  private final Connection connection;
  private final List<String> statements;
  private final List<Answer> answers = new ArrayList<>();
  private final List<Answer> expected;

  /** The first to run fills the list of expected answers, which the other layouts share. */
  Statements(Connection connection, List<String> statements, List<Answer> expected) {
    this.connection = connection;
    this.statements = statements;
    this.expected = expected;
  }

  @Override
  public void run() throws SQLException {
    answers.clear();
    for (String sql : statements) {
      answers.add(Answer.of(connection, sql));
    }
  }

  @Override
  public void after() {
    if (expected.isEmpty()) {
      expected.addAll(answers);
    }
    if (!answers.equals(expected)) {
      throw new IllegalStateException("A layout has changed an answer");
    }
  }
}
