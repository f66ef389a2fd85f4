package dev.tacitdb.planner.optimize;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacitdb.planner.optimize.problem.Limits;
import dev.tacitdb.planner.optimize.problem.Messages;
import dev.tacitdb.planner.optimize.problem.Problem;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plan.Step;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The search on requests that are bad, large or concurrent. */
class PlanSearchTest {
  private final PlanSearch search = new PlanSearch();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "null",
        "[[[[",
        "{}",
        "{\"columns\":{},\"parts\":[],\"revealed\":[],\"manyGroups\":[]}"
      })
  void garbageIsAProtocolViolation(String request) {
    assertThatThrownBy(() -> search.search(request.getBytes(UTF_8)))
        .hasFieldOrPropertyWithValue("SQLState", "08P01");
  }

  @Test
  void aRequestWithAnyNumberChangedIsAnsweredOrRefused() throws SQLException {
    var random = new Random(1);
    List<String> numbers = List.of("-1", "0", "1", "3", "64", "2147483647", "1e300", "-1e300");
    int refused = 0;
    for (int seed = 0; seed < 500; seed++) {
      String request = new String(request(RandomPlans.plan(seed)), UTF_8);
      List<MatchResult> found = Pattern.compile("[0-9.]+").matcher(request).results().toList();
      MatchResult number = found.get(random.nextInt(found.size()));
      var changed = new StringBuilder(request);
      changed.replace(number.start(), number.end(), numbers.get(random.nextInt(numbers.size())));
      try {
        search.search(changed.toString().getBytes(UTF_8));
      } catch (SQLException e) {
        assertThat(e.getSQLState()).isEqualTo("08P01");
        refused++;
      }
    }
    assertThat(refused).isBetween(50, 450);
  }

  @Test
  void partsThatShareAnInputAreRefusedBeforeTheyCanDouble() {
    List<Problem.Part> parts = new ArrayList<>();
    parts.add(new Problem.Part(new Problem.Values(1), List.of(), Problem.Reveal.PERMITTED, false));
    for (int below = 0; below < 100; below++) {
      var union = new Problem.Union(List.of(below, below));
      parts.add(new Problem.Part(union, List.of(), Problem.Reveal.PERMITTED, false));
    }
    var problem = new Problem(Map.of(), parts, List.of(), List.of(), Mode.OBLIVIOUS, true);
    assertThatThrownBy(() -> search.search(Messages.request(problem)))
        .hasFieldOrPropertyWithValue("SQLState", "08P01");
  }

  @Test
  void aJoinOnEndlessKeysIsRefusedBeforeTheyAreCompared() {
    List<Integer> columns = Rel.all(50_000);
    var always = new Problem.Condition(0, List.of(), 1);
    List<Problem.Member> members = new ArrayList<>();
    for (int input = 0; input < 2; input++) {
      members.add(
          new Problem.Member(
              input,
              Step.JoinKind.INNER,
              columns,
              List.of(columns),
              List.of(),
              always,
              Problem.Probes.NONE,
              false));
    }
    var usual = new Problem.Rule(false, 0, Problem.Reveal.PERMITTED, Step.Lookup.CHEAPEST);
    var joins = new Problem.Joins(members, List.of(), List.of(), usual, Map.of());
    var part = new Problem.Part(joins, List.of(), Problem.Reveal.REQUIRED, false);
    var problem = new Problem(Map.of(), List.of(part), List.of(), List.of(), Mode.OBLIVIOUS, true);
    assertThatThrownBy(() -> search.search(Messages.request(problem)))
        .hasFieldOrPropertyWithValue("SQLState", "54001");
  }

  @Test
  void anOversizedRequestIsRefusedUnread() {
    assertThatThrownBy(() -> search.search(new byte[Limits.MAX_MESSAGE_BYTES + 1]))
        .hasFieldOrPropertyWithValue("SQLState", "54001");
  }

  @Test
  void aPlanThatDoublesAtEachStepIsRefused() {
    Rel doubled = Rel.start().scan(Clinic.WARD);
    for (int i = 0; i < 60; i++) {
      doubled = doubled.union(doubled);
    }
    Rel huge = doubled;
    assertThatThrownBy(() -> Plans.optimized(huge))
        .hasFieldOrPropertyWithValue("SQLState", "54001");
  }

  @Test
  void theDeepestPlanWithinTheLimitIsPlanned() throws SQLException {
    Rel deep = Rel.start().scan(Clinic.WARD);
    for (int i = 1; i < Limits.MAX_STEPS; i++) {
      deep = deep.limit();
    }
    assertThat(Plans.steps(Plans.optimized(deep), Step.Limit.class)).hasSize(Limits.MAX_STEPS - 1);
  }

  @ParameterizedTest
  @ValueSource(ints = {9, 64, 300})
  void tablesThatAllJoinEachOtherArePlanned(int tables) throws SQLException {
    Rel clique = Rel.start().scan(Clinic.PATIENT);
    for (int table = 1; table < tables; table++) {
      clique = clique.cross(Clinic.PATIENT).filter(Rel.equal(0, 3 * table));
    }
    assertThat(Plans.steps(Plans.optimized(clique), Step.Join.class))
        .isNotEmpty()
        .allMatch(Step.Join::keepsLeftSlots);
  }

  @Test
  void concurrentSearchesAnswerAsLoneOnesDo() throws Exception {
    List<Callable<byte[]>> searches = new ArrayList<>();
    for (int seed = 0; seed < 200; seed++) {
      byte[] request = request(RandomPlans.plan(seed));
      searches.add(() -> search.search(request));
    }
    ExecutorService threads = Executors.newFixedThreadPool(4);
    List<Future<byte[]>> replies = threads.invokeAll(searches);
    threads.shutdown();
    for (int i = 0; i < searches.size(); i++) {
      assertThat(replies.get(i).get()).isEqualTo(searches.get(i).call());
    }
  }

  private byte[] request(Plan logical) throws SQLException {
    List<byte[]> requests = new ArrayList<>();
    new Optimizer(
            request -> {
              requests.add(request);
              return search.search(request);
            })
        .optimize(logical, Clinic.CATALOG);
    return requests.get(0);
  }

  static Stream<Arguments> hostile() {
    return Stream.of(
        Arguments.of(Named.of("a chain", HostileRequests.longChainOfManyPlans()), "54001"),
        Arguments.of(Named.of("sorts", HostileRequests.sortsOnManyKeys()), "54001"),
        Arguments.of(Named.of("orders", HostileRequests.joinOfTablesWithLongOrders()), "54001"),
        Arguments.of(Named.of("outputs", HostileRequests.joinOfTablesWithManyOutputs()), "08P01"),
        Arguments.of(Named.of("collisions", HostileRequests.outputsThatCollide()), "08P01"));
  }

  @ParameterizedTest
  @MethodSource("hostile")
  void allThatARequestAsksForCountsAsWork(Problem problem, String state) throws SQLException {
    byte[] request = Messages.request(problem);
    assertThatThrownBy(() -> search.search(request)).hasFieldOrPropertyWithValue("SQLState", state);
  }
}
