package dev.tacitdb.planner;

import static dev.tacitdb.planner.FakeConnection.HOSPITAL;
import static dev.tacitdb.planner.FakeConnection.firstRow;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.planner.value.TypedNull;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.plan.Plan;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A plan, and whether it is planned again, must not depend on a statement's secrets. */
class SecrecyTest {
  private static final Pattern LITERAL = Pattern.compile("'[^']*'|\\b\\d+(\\.\\d+)?\\b");

  static IntStream queries() {
    return IntStream.rangeClosed(1, Tpch.QUERIES);
  }

  @ParameterizedTest
  @MethodSource("queries")
  void tpchPlansAreTheSameForOtherConstants(int query) {
    Command.Run original = LogicalPlans.run(Tpch.catalog(), Tpch.sql(query));
    Command.Run changed = LogicalPlans.run(Tpch.catalog(), withOtherConstants(Tpch.sql(query)));

    assertThat(changed.plan()).isEqualTo(original.plan());
    assertThat(firstRow(changed.parameters())).isNotEqualTo(firstRow(original.parameters()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT 1 FROM ward WHERE id IN (1, 1, 1) | SELECT 2 FROM ward WHERE id IN (3, -4, 5)
          SELECT 1 FROM ward WHERE 1 = 1 AND TRUE | SELECT 1 FROM ward WHERE 1 = 0 AND FALSE
          SELECT 'a', 0.0 | SELECT 'a longer text', -12345678901234567890.5
          SELECT sum(id + 1), sum(id + 1) FROM ward | SELECT sum(id + 1), sum(id + 2) FROM ward
          SELECT sum(id + 1) FROM ward GROUP BY id + 1 | SELECT sum(id + 2) FROM ward GROUP BY id + 1
          SELECT admitted + INTERVAL '1' DAY FROM stay | SELECT admitted + INTERVAL '2 years' FROM stay
          UPDATE ward SET storey = NULL | UPDATE ward SET storey = 3
          INSERT INTO note VALUES (NULL, DATE '2020-01-01') | INSERT INTO note VALUES (1, NULL), (2.5, '2020-01-01')
          SELECT * FROM (VALUES (1), (NULL)) v | SELECT * FROM (VALUES (1), (2)) v
          """)
  void statementsThatDifferOnlyInSecretsShareAPlan(String first, String second)
      throws SQLException {
    var connection = new FakeConnection();
    Plan plan = connection.run(first).plan();

    assertThat(connection.run(second).plan()).isSameAs(plan);
    assertThat(LogicalPlans.plan(HOSPITAL, second)).isEqualTo(LogicalPlans.plan(HOSPITAL, first));
  }

  @Test
  void aNullArgumentLooksLikeAnyOtherWhicheverComesFirst() throws SQLException {
    String sql = "SELECT 1 FROM stay WHERE id = ? AND fee > ? AND patient = ? AND weight < ?";
    Object[] nulls = new Object[4];
    Object[] values = {7, new BigDecimal("1.5"), "Ada", 2.5f};

    for (List<Object[]> order : List.of(List.of(nulls, values), List.of(values, nulls))) {
      var connection = new FakeConnection();
      Command.Run first = connection.run(sql, order.get(0));
      Command.Run second = connection.run(sql, order.get(1));

      assertThat(second.plan()).isSameAs(first.plan());
      assertThat(layout(second.parameters())).isEqualTo(layout(first.parameters()));
      assertThat(connection.fetches).isEqualTo(1);
    }
    assertThat(LogicalPlans.run(HOSPITAL, sql, nulls).plan())
        .isEqualTo(LogicalPlans.run(HOSPITAL, sql, values).plan());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 1 FROM ward WHERE ? IS NULL",
        "SELECT 1 FROM ward WHERE id = ?",
        "SELECT * FROM (VALUES (?)) v",
        "SELECT * FROM (VALUES (?), (1)) v"
      })
  void aTypedNullIsPlannedOnceAndAsAValueOfItsType(String sql) throws SQLException {
    var connection = new FakeConnection();
    Plan plan = connection.run(sql, TypedNull.BIGINT).plan();

    assertThat(plan).isEqualTo(new FakeConnection().run(sql, 7L).plan());
    assertThat(connection.run(sql, TypedNull.BIGINT).plan()).isSameAs(plan);
    assertThat(connection.run(sql, 7L).plan()).isSameAs(plan);
  }

  @Test
  void aNullArgumentFitsTheCachedPlanOfAValuesList() throws SQLException {
    var connection = new FakeConnection();
    Plan plan = connection.run("VALUES (?)", new BigDecimal("1.5")).plan();

    assertThat(connection.run("VALUES (?)", (Object) null).plan()).isSameAs(plan);
  }

  private static List<String> layout(Rows rows) {
    return rows.columns().stream().map(c -> c.type() + " " + c.nullable()).toList();
  }

  /** Every literal becomes another of its type and scale, and no two stay equal. */
  private static String withOtherConstants(String sql) {
    var next = new AtomicInteger(1000);
    return LITERAL
        .matcher(sql)
        .replaceAll(
            match -> {
              String old = match.group();
              int number = next.incrementAndGet();
              if (old.matches("'\\d{4}-.*")) {
                return "'" + number + "-02-03'";
              }
              return old.startsWith("'")
                  ? "'" + number + "'"
                  : old.replaceFirst("\\d+", "" + number);
            });
  }
}
