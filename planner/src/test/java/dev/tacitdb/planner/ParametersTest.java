package dev.tacitdb.planner;

import static dev.tacitdb.planner.FakeConnection.firstRow;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Step;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParametersTest {
  private final FakeConnection connection = new FakeConnection();

  @Test
  void aComparisonNeverRoundsItsArgument() throws SQLException {
    for (Object argument : List.of(3, new BigDecimal("1.5"), 1L << 40, new BigDecimal("1.25"))) {
      Command.Run run = connection.run("SELECT id FROM ward WHERE id < ?", argument);
      assertThat(firstRow(run.parameters())).containsExactly(argument);
    }
    Command.Run run = connection.run("SELECT id FROM stay WHERE fee = ?", "1.005");
    assertThat(firstRow(run.parameters())).containsExactly(new BigDecimal("1.005"));
  }

  @Test
  void aStringIsReadAsItsContextsType() throws SQLException {
    Command.Run run =
        connection.run(
            "SELECT id FROM stay WHERE admitted = ? AND id = ' 12' AND code = 'ab  '",
            "2024-02-29");

    assertThat(firstRow(run.parameters())).containsExactly(LocalDate.of(2024, 2, 29), 12L, "ab");
  }

  @Test
  void aCachedPlanDoesNotServeAnArgumentOfTheWrongType() throws SQLException {
    connection.run("SELECT id FROM ward WHERE name = ?", "1");

    assertThatThrownBy(() -> connection.run("SELECT id FROM ward WHERE name = ?", 1))
        .hasFieldOrPropertyWithValue("SQLState", "42883");
  }

  @Test
  void anEscapeIsRewrittenToABackslash() throws SQLException {
    Command.Run run = connection.run("SELECT id FROM ward WHERE name LIKE ? ESCAPE '!'", "!%\\!!_");

    assertThat(firstRow(run.parameters())).containsExactly("\\%\\\\\\!_");
  }

  @Test
  void limitAndOffsetAreCountsAndNullMeansNone() throws SQLException {
    String sql = "SELECT id FROM ward LIMIT ? OFFSET 5";

    assertThat(connection.run(sql, 10).counts()).containsExactly(5L, 10L);
    assertThat(connection.run(sql, (Object) null).counts()).containsExactly(5L, Long.MAX_VALUE);
    assertThatThrownBy(() -> connection.run(sql, -1))
        .hasFieldOrPropertyWithValue("SQLState", "2201W");
  }

  @Test
  void aBatchIsOneSetOfRowsInTheColumnsTypes() throws SQLException {
    ParsedStatement insert =
        connection.planner.parse("INSERT INTO note (date, value) VALUES (?, ?), (NULL, 7)");
    Command.Run run =
        connection.planner.planBatch(
            insert,
            List.of(List.of("2020-01-02", 2.5), Arrays.asList(null, new BigDecimal("2.5"))));

    assertThat(insert.valuesRowCount()).isEqualTo(2);
    assertThat(run.values()).hasSize(1);
    assertThat(run.values().get(0).columns().get(0).values())
        .containsExactly(LocalDate.of(2020, 1, 2), null, null, null);
    assertThat(run.values().get(0).columns().get(1).values()).containsExactly(2, 7, 3, 7);
  }

  @Test
  void anInsertThatComputesIsNotSetOriented() throws SQLException {
    assertThat(connection.planner.parse("INSERT INTO note VALUES (? + 1)").isSetOriented())
        .isFalse();
  }

  @Test
  void thousandsOfRowsAreOneStep() throws SQLException {
    String rows =
        IntStream.range(0, 20_000)
            .mapToObj(i -> "(" + -i + ", DATE '2020-01-01')")
            .collect(Collectors.joining(", "));
    Command.Run run = connection.run("INSERT INTO note VALUES " + rows);

    assertThat(run.plan().steps()).singleElement().isInstanceOf(Step.Values.class);
    assertThat(run.values().get(0).columns().get(0).values()).hasSize(20_000).endsWith(-19_999);
  }

  @Test
  void describeGivesTypesFromContextAndTheOriginOfColumns() throws SQLException {
    Description description =
        connection.planner.describe(
            connection.planner.parse(
                "SELECT w.name AS n, s.id, count(*) FROM ward w LEFT JOIN stay s ON admitted = ?"
                    + " WHERE storey = ? GROUP BY 1, 2 LIMIT ?"));

    assertThat(description.parameters())
        .containsExactly(SqlType.DATE, SqlType.SMALLINT, SqlType.BIGINT);
    assertThat(description.columns())
        .containsExactly(
            new Command.ResultColumn("n", SqlType.varchar(20), false, "ward", "name"),
            new Command.ResultColumn("id", SqlType.BIGINT, true, "stay", "id"),
            new Command.ResultColumn("count", SqlType.BIGINT, false, null, null));
  }

  @Test
  void aCachedPlanDoesNotTakeASubstringsPatternForItsPosition() throws SQLException {
    connection.run("SELECT substring(name FROM 2) FROM ward");

    assertThat(connection.command("SELECT substring(name FROM '2') FROM ward"))
        .isInstanceOf(Command.Split.class);
  }

  @Test
  void aLengthReachesTheEngineAsAConstantOfThatLength() throws SQLException {
    String sql = "SELECT lpad(name, ?, 'xy') FROM ward";

    assertThat(firstRow(connection.run(sql, 5).parameters())).contains("xyxyx");
    assertThat(firstRow(connection.run(sql, 40).parameters())).contains("xy".repeat(20));
    assertThatThrownBy(() -> connection.run(sql, Integer.MAX_VALUE))
        .hasFieldOrPropertyWithValue("SQLState", "54000");
  }

  @Test
  void anIntegerIsNoCopyOfAnEqualDecimal() throws SQLException {
    Command.Run run = connection.run("SELECT id / 2, id / 2e0 FROM ward GROUP BY 1, 2");

    assertThat(firstRow(run.parameters())).containsExactly(2, new BigDecimal("2"));
  }
}
