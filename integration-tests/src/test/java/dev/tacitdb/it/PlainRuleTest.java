package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.driver.attestation.Attestor;
import dev.tacitdb.driver.login.Login;
import dev.tacitdb.driver.url.ConnectionUrl;
import dev.tacitdb.driver.wire.EngineChannel;
import dev.tacitdb.driver.wire.Response;
import dev.tacitdb.planner.operators.WindowStep;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.message.Request;
import dev.tacitdb.protocol.message.SchemaReply;
import dev.tacitdb.protocol.plan.Expr;
import dev.tacitdb.protocol.plan.Operator;
import dev.tacitdb.protocol.plan.PlainSteps;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import dev.tacitdb.protocol.plane.EncodedRows;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The engine lets a step be plain exactly where {@link PlainSteps} does, in random plans. */
class PlainRuleTest extends ConnectedTest {
  private static final int OBLIVIOUS = 1;
  private static final int ENCRYPTED = 2;
  private static final int VEILED = 3;
  private static final int SEQUENCE = 4;
  private static final int PARAMETERS = 3;
  private static final int STEPS = 9;
  private static final List<Integer> FIRST = List.of(0);

  private final Random random = new Random(Long.getLong("tacit.seed", 1));

  @Test
  void theEngineAndTheDriverAgree() throws SQLException {
    run(
        "CREATE TABLE o (id INT PRIMARY KEY)",
        "CREATE TABLE e (id INT PRIMARY KEY) WITH (protection = 'encrypted')",
        "CREATE TABLE v (id INT ENCODING ED5) WITH (protection = 'encrypted')",
        "CREATE SEQUENCE s");
    ConnectionUrl url = ConnectionUrl.parse(server.url(), new Properties());
    try (EngineChannel engine = Login.to(url, Attestor.intel()).channel()) {
      Response reply = engine.call(new Request.ReadCatalog());
      Catalog catalog = reply.header(SchemaReply.class).withNames(reply.last().body());
      int plainSteps = 0;
      for (int trial = 0; trial < 200; trial++) {
        plainSteps += compare(engine, catalog);
      }
      assertThat(plainSteps).isBetween(200, 100 * STEPS);
    }
  }

  private int compare(EngineChannel engine, Catalog catalog) throws SQLException {
    List<Step> steps = new ArrayList<>();
    while (steps.size() < STEPS) {
      steps.add(steps.size() < 2 ? source() : step(steps.size()));
    }
    Plan.Sink sink =
        random.nextInt(8) == 0
            ? new Plan.Delete(random.nextBoolean() ? OBLIVIOUS : ENCRYPTED)
            : new Plan.Reply();
    List<Integer> accepted = new ArrayList<>();
    for (int step = 0; step < STEPS; step++) {
      if (accepts(engine, new Plan(catalog.version(), steps, sink, List.of(step)))) {
        accepted.add(step);
      }
    }
    assertThat(accepted)
        .as("%s into %s", steps, sink)
        .isEqualTo(PlainSteps.of(steps, sink, catalog, parameter -> parameter));
    return accepted.size();
  }

  private static boolean accepts(EngineChannel engine, Plan plan) throws SQLException {
    EncodedRows parameters = integers(PARAMETERS);
    List<EncodedRows> values = List.of(integers(1), integers(1));
    var layouts = values.stream().map(EncodedRows::layout).toList();
    try {
      return !engine
          .call(
              new Request.Execute(0, plan, false, List.of(), parameters.layout(), layouts, false),
              List.of(parameters.planes(), values.get(0).planes(), values.get(1).planes()))
          .isStale();
    } catch (SQLException e) {
      assertThat(e.getMessage()).contains("plain");
      return false;
    }
  }

  private static EncodedRows integers(int columns) throws SQLException {
    var one = new Rows.Column(SqlType.INTEGER, false, List.of(1));
    return EncodedRows.of(new Rows(1, Collections.nCopies(columns, one)));
  }

  private int table() {
    return List.of(OBLIVIOUS, ENCRYPTED, ENCRYPTED, VEILED, VEILED).get(random.nextInt(5));
  }

  private Step source() {
    return random.nextInt(4) == 0
        ? new Step.Values(random.nextInt(2), List.of(SqlType.INTEGER))
        : new Step.Scan(table(), FIRST);
  }

  /** Every step gives one INTEGER column. */
  private Step step(int earlier) {
    int input = random.nextInt(earlier);
    int other = random.nextInt(earlier);
    return switch (random.nextInt(11)) {
      case 0 -> source();
      case 1 -> new Step.Probe(input, FIRST, table(), FIRST, FIRST);
      case 2 -> new Step.Filter(input, condition());
      case 3 -> new Step.Project(input, List.of(term()));
      case 4 -> new Step.Union(List.of(input, other));
      case 5 -> new Step.Compact(input);
      case 6 -> new Step.Sort(input, List.of(new Step.SortKey(0, false, false)));
      case 7 -> new Step.Aggregate(input, FIRST, List.of(), Step.Grouping.SORT);
      case 8 -> new Step.Aggregate(input, List.of(), List.of(greatest()), Step.Grouping.SORT);
      case 9 -> new WindowStep(input, FIRST, List.of(), List.of());
      default ->
          new Step.Join(
              input,
              other,
              Step.JoinKind.SEMI,
              List.of(new Step.JoinKey(0, 0, false)),
              List.of(),
              condition(),
              false,
              Step.Lookup.CHEAPEST);
    };
  }

  private Step.AggregateCall greatest() {
    return new Step.AggregateCall(
        Step.AggregateFunction.MAX, 0, random.nextBoolean(), SqlType.INTEGER);
  }

  private Expr condition() {
    List<Expr> terms = IntStream.range(0, 2).mapToObj(i -> term()).toList();
    return new Expr.Call(Operator.EQUAL, terms, SqlType.BOOLEAN);
  }

  private Expr term() {
    if (random.nextInt(20) == 0) {
      List<Expr> sequence = List.of(new Expr.Constant(SEQUENCE, SqlType.INTEGER));
      Expr drawn = new Expr.Call(Operator.CURRVAL, sequence, SqlType.BIGINT);
      return new Expr.Call(Operator.CAST, List.of(drawn), SqlType.INTEGER);
    }
    return random.nextBoolean()
        ? new Expr.Column(0, SqlType.INTEGER)
        : new Expr.Parameter(random.nextInt(PARAMETERS), SqlType.INTEGER, false);
  }
}
