package dev.tacitdb.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.planner.PlanService;
import dev.tacitdb.planner.optimize.PlanSearch;
import dev.tacitdb.planner.optimize.problem.Choice;
import dev.tacitdb.planner.optimize.problem.Messages;
import dev.tacitdb.planner.optimize.problem.Point;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A real engine behind a host whose plans are lies: each is refused, or is right and shows no more.
 */
class LyingPlannerTest {
  /** Its parts: the visits, their filter, the patients, the wards, the joins, the count. */
  private static final String QUERY =
      "SELECT count(*) FROM visit v, patient p, ward w"
          + " WHERE v.patient = p.id AND p.ward = w.id AND v.fee < 1024 AND v.fee >= 768";

  private static final int JOINS = 4;

  /** Of the tables, and of the visits in range. Either predicate alone passes 1,024 or 1,280. */
  private static final Set<String> PERMITTED_SIZES = Set.of("64", "512", "256");

  private static Path trace;
  private static TestServer server;

  @BeforeAll
  static void load(@TempDir Path home) throws IOException, InterruptedException, SQLException {
    trace = home.resolve("trace.txt");
    server = new TestServer(home, "--trace", trace.toString());
    try (Connection owner = server.connect()) {
      Sql.run(
          owner,
          "CREATE TABLE ward (id INT PRIMARY KEY)",
          "CREATE TABLE patient (id INT PRIMARY KEY, ward INT)",
          "CREATE TABLE visit (patient INT, fee INT)");
      Sql.batch(owner, "INSERT INTO ward VALUES (?)", IntStream.range(0, 64).mapToObj(List::of));
      Sql.batch(
          owner,
          "INSERT INTO patient VALUES (?, ?)",
          IntStream.range(0, 512).mapToObj(i -> List.of(i, i % 64)));
      Sql.batch(
          owner,
          "INSERT INTO visit VALUES (?, ?)",
          IntStream.range(0, 2048).mapToObj(i -> List.of(i % 512, i)));
    }
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void ofAllJoinTreesOnlyThoseOfLookupsRun() throws Exception {
    List<PlanService> liars = new ArrayList<>();
    for (long pair : List.of(0b011L, 0b101L, 0b110L)) {
      for (long first : List.of(Long.lowestOneBit(pair), Long.highestOneBit(pair))) {
        for (long left : List.of(pair, 0b111 & ~pair)) {
          var inner = new Point(JOINS, pair);
          liars.add(
              request ->
                  Messages.reply(
                      List.of(
                          new Choice.Join(inner, first),
                          new Choice.Compact(inner),
                          new Choice.Join(Point.after(JOINS), left))));
        }
      }
    }
    assertThat(accepted("", liars, PERMITTED_SIZES)).isEqualTo(2);
  }

  @Test
  void anExtraRevealShowsNoPredicateByItself() throws Exception {
    assertThat(accepted("", extraReveals(), PERMITTED_SIZES)).isEqualTo(4);
  }

  @Test
  void paddedModeRefusesEveryReveal() throws Exception {
    assertThat(accepted("&mode=padded", extraReveals(), Set.of())).isZero();
    assertThat(accepted("&mode=padded", List.of(new PlanSearch()), Set.of())).isOne();
  }

  @Test
  void aFalseKeyIsNotBelieved() throws Exception {
    PlanService forger =
        request ->
            new PlanSearch()
                .search(
                    new String(request, UTF_8)
                        .replaceAll("\"uniqueKeys\":\\[\\[\\d+]]", "\"uniqueKeys\":[ ]")
                        .replace("\"uniqueKeys\":[]", "\"uniqueKeys\":[[]]")
                        .getBytes(UTF_8));
    assertThat(accepted("", List.of(forger), Set.of())).isZero();
  }

  @Test
  void garbageIsRefusedAndTheConnectionLivesOn() throws Exception {
    var noise = new byte[1 << 20];
    new Random(1).nextBytes(noise);
    List<PlanService> liars =
        List.of(
            request -> noise,
            request -> new byte[0],
            request -> request,
            request ->
                Messages.reply(
                    List.of(
                        new Choice.Join(Point.after(JOINS), 0b011),
                        new Choice.Join(new Point(JOINS, 0b011), 0b111))),
            new PlanSearch());
    assertThat(accepted("", liars, PERMITTED_SIZES)).isOne();
  }

  /** Honest plans, with one more compaction each. */
  private static List<PlanService> extraReveals() {
    return IntStream.rangeClosed(-1, JOINS + 2)
        .<PlanService>mapToObj(
            part ->
                request -> {
                  List<Choice> choices =
                      new ArrayList<>(Messages.choices(new PlanSearch().search(request)));
                  choices.add(new Choice.Compact(Point.after(part)));
                  return Messages.reply(choices);
                })
        .toList();
  }

  /** Runs the query under each planner, and counts the plans that the driver took. */
  private static int accepted(String properties, List<PlanService> planners, Set<String> sizes)
      throws IOException, SQLException {
    int accepted = 0;
    try (var host = new LyingHost(server);
        Connection connection = DriverManager.getConnection(host.url() + properties)) {
      for (PlanService planner : planners) {
        host.planWith(planner);
        Sql.run(connection, "ANALYZE");
        int before = Files.readAllLines(trace).size();
        boolean ran = answers(connection);
        assertThat(connection.isValid(0)).isTrue();
        assertThat(
                Files.readAllLines(trace).stream()
                    .skip(before)
                    .filter(line -> line.contains("reveal ")))
            .map(line -> line.replaceAll(".*value=", ""))
            .allMatch(size -> ran && sizes.contains(size));
        accepted += ran ? 1 : 0;
      }
    }
    return accepted;
  }

  private static boolean answers(Connection connection) {
    try {
      assertThat(Sql.rows(connection, QUERY)).containsExactly("256");
      return true;
    } catch (SQLException e) {
      assertThat(e.getSQLState()).isEqualTo("08P01");
      return false;
    }
  }
}
