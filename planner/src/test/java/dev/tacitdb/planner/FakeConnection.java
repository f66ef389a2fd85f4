package dev.tacitdb.planner;

import dev.tacitdb.planner.optimize.PlanSearch;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.Rows;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;

/** A planner over a catalog that a test can change, which counts the round trips made. */
final class FakeConnection implements CatalogSource {
  static final Catalog HOSPITAL =
      LogicalPlans.catalog(
          1000,
          "CREATE TABLE ward (id INT PRIMARY KEY, name VARCHAR(20) NOT NULL, storey SMALLINT)",
          "CREATE TABLE stay (id BIGINT PRIMARY KEY, ward INT, patient TEXT, admitted DATE,"
              + " fee DECIMAL(12,2), weight DOUBLE PRECISION, code CHAR(4))",
          "CREATE TABLE note (value INT, date DATE)");

  final StatementPlanner planner;
  Catalog catalog = HOSPITAL;
  int fetches;

  FakeConnection() {
    this("owner");
  }

  FakeConnection(String user) {
    planner = new StatementPlanner(this, new PlanSearch(), user, Mode.OBLIVIOUS);
  }

  @Override
  public Catalog known() {
    return catalog;
  }

  @Override
  public Catalog fetch() {
    fetches++;
    return catalog;
  }

  Command command(String sql, Object... arguments) throws SQLException {
    return planner.plan(planner.parse(sql), Arrays.asList(arguments));
  }

  Command.Run run(String sql, Object... arguments) throws SQLException {
    return (Command.Run) command(sql, arguments);
  }

  static List<Object> firstRow(Rows rows) {
    return rows.columns().stream().map(column -> column.values().get(0)).toList();
  }
}
