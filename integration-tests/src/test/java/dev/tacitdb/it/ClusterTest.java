package dev.tacitdb.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.protocol.Rows;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plane.EncodedRows;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Two servers on one standalone cluster, with an executor on each of its two workers. Their traces
 * are compared first, since those number the jobs.
 */
@Timeout(value = 150, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterTest extends TwoWorldsTest {
  private static final String ALWAYS = "distribute=always";
  private static final String SORTED = "SELECT id, note, price FROM item ORDER BY price, id";

  /** One word over and over, so that it would show in a row and in a plane alike. */
  private static final String SECRET = "QzXw".repeat(4);

  private static final Pattern TELLTALE = Pattern.compile(SECRET + "|" + "wXzQ".repeat(4));

  /** The third number is the flow. Stages that only keep their rows are in no plan. */
  private static final Pattern STAGE_NOTE = Pattern.compile("cluster stage \\[\\d+, \\d+, ([34]),");

  private static final Pattern EVICTION = Pattern.compile("cluster end \\[\\d+, ");
  private static final Pattern STAGE_LINE = Pattern.compile("Stage (\\d+), \\d+ tasks, ([a-z ]+):");

  @TempDir static Path work;
  private static TestCluster cluster;

  @BeforeAll
  static void start(@TempDir Path firstHome, @TempDir Path secondHome) throws Exception {
    cluster = new TestCluster(work);
    first = new TracedWorld(World.FIRST, firstHome, "32m", cluster.serveOptions());
    second = new TracedWorld(World.SECOND, secondHome, "32m", cluster.serveOptions());
    addItems();
  }

  @AfterAll
  static void stopCluster() throws Exception {
    cluster.close();
  }

  @AfterEach
  void beHonest() throws Exception {
    cluster.order("");
  }

  @Test
  @Order(1)
  void theHostsOfTheServerAndOfTheWorkersSeeTheSameOfTwoWorlds() throws Exception {
    first.reconnect(ALWAYS);
    second.reconnect(ALWAYS);
    List<TracedWorld.Views> views =
        first.assertLooksLike(
            second,
            TracedWorld.sql(
                """
                SELECT a.grp, sum(b.price), max(b.note) FROM item a JOIN item b ON b.id = a.grp
                WHERE a.place < 4000 GROUP BY a.grp ORDER BY 2, 1 LIMIT 5
                """));
    assertThat(views.get(0).application()).isNotEqualTo(views.get(1).application());
    assertThat(views.get(0).host())
        .anyMatch(line -> line.matches("task stage=\\d+ partition=3: write block-.*"));
    answers("SELECT shelf, count(*), sum(100 / (place - $divisor)) FROM item GROUP BY shelf");

    first.reconnect(ALWAYS + "&mode=padded&maxResultRows=6000");
    second.reconnect(ALWAYS + "&mode=padded&maxResultRows=6000");
    TracedWorld.Action leaky = TracedWorld.sql("SELECT id, note FROM item WHERE place < $many");
    first.assertLooksLike(second, leaky);
    first.reconnect(ALWAYS);
    second.reconnect(ALWAYS);
    assertThat(first.watch(leaky).host()).isNotEqualTo(second.watch(leaky).host());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        SORTED + " OFFSET 2000",
        "SELECT count(DISTINCT grp), min(note), round(avg(price), 4) FROM item WHERE place > 100",
        "SELECT note, max(made), round(var_pop(weight)::numeric, 6) FROM item GROUP BY note ORDER BY 1",
        "SELECT a.id, b.note FROM item a LEFT JOIN item b ON b.id = a.grp + 7000 ORDER BY a.id",
        "SELECT count(*), sum(b.price) FROM item a JOIN item b USING (grp) WHERE a.id < b.id",
        "SELECT id FROM item WHERE price > (SELECT avg(price) FROM item) EXCEPT SELECT grp FROM item ORDER BY 1",
        "SELECT id, rank() OVER (PARTITION BY shelf ORDER BY made) FROM item WHERE place < 900 ORDER BY id",
        "SELECT id, sum(price) OVER (ORDER BY id ROWS BETWEEN 3000 PRECEDING AND 9 FOLLOWING) FROM item ORDER BY id",
        "SELECT a.id, b.id FROM item a JOIN item b ON a.place > b.place + 8700 ORDER BY 1, 2",
        "SELECT count(*) FROM item WHERE note ~ '^[a-f]+' AND shelf > 1"
      })
  void theAnswersAreThoseOfOneEngine(String query) throws SQLException {
    try (Connection alone = second.server().connect("distribute=never");
        Connection spread = second.server().connect(ALWAYS)) {
      assertThat(Sql.rows(spread, query)).isNotEmpty().isEqualTo(Sql.rows(alone, query));
    }
  }

  @Test
  void explainShowsTheStagesAndASmallQueryStaysOnTheServer() throws SQLException {
    try (Connection auto = first.server().connect();
        Connection spread = first.server().connect(ALWAYS)) {
      assertThat(String.join("\n", Sql.rows(spread, "EXPLAIN ANALYZE " + SORTED)))
          .contains("Runs in the cluster's engines", "Stage 2, 4 tasks, shuffled: column sort")
          .containsPattern("Actual: .* by column sort");
      assertThat(Sql.rows(auto, "EXPLAIN " + SORTED)).noneMatch(line -> line.contains("Stage"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        SORTED,
        "SELECT sum(price) FROM item",
        "SELECT note, lag(note) OVER w, sum(price) OVER w FROM item WINDOW w AS (ORDER BY made)",
        "SELECT note, lag(note) OVER (ORDER BY id) FROM item",
        "SELECT max(note) OVER (ORDER BY place RANGE 5 PRECEDING) FROM item"
      })
  void explainListsTheStagesThatThenRun(String query) throws Exception {
    first.reconnect(ALWAYS);
    String plan = first.watch(TracedWorld.sql("EXPLAIN " + query)).application();
    List<String> ran =
        first.watch(TracedWorld.sql(query)).host().stream()
            .map(STAGE_NOTE::matcher)
            .filter(Matcher::lookingAt)
            .map(note -> note.group(1).equals("3") ? "shuffled" : "to the server")
            .toList();
    assertThat(
            STAGE_LINE
                .matcher(plan)
                .results()
                .sorted(comparing(line -> Integer.parseInt(line.group(1))))
                .map(line -> line.group(2)))
        .isNotEmpty()
        .containsExactlyElementsOf(ran);
  }

  @Test
  void theExecutorsKeepATableUntilItChanges() throws Exception {
    first.reconnect(ALWAYS);
    first.watch(TracedWorld.sql("CREATE TABLE tally AS SELECT 1 AS n FROM item"));
    TracedWorld.Action sum = TracedWorld.sql("SELECT sum(n) FROM tally");
    assertThat(first.watch(sum).host()).anyMatch(ScanCacheTest::sendsSlice);
    TracedWorld.Views again = first.watch(sum);
    assertThat(again.application()).isEqualTo("[9000]");
    assertThat(again.host()).noneMatch(ScanCacheTest::sendsSlice);
    first.watch(TracedWorld.sql("UPDATE tally SET n = 2"));
    TracedWorld.Views changed = first.watch(sum);
    assertThat(changed.application()).isEqualTo("[18000]");
    assertThat(changed.host()).anyMatch(line -> EVICTION.matcher(line).lookingAt());
  }

  @Test
  void aQuerySeesItsOwnTransactionsWrites() throws SQLException {
    try (Connection connection = first.server().connect(ALWAYS)) {
      connection.setAutoCommit(false);
      assertThat(Sql.rows(connection, "SELECT count(*) FROM item")).containsExactly("9000");
      Sql.run(connection, "DELETE FROM item WHERE place >= 1000");
      assertThat(Sql.rows(connection, "SELECT count(*) FROM item")).containsExactly("1000");
      connection.rollback();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"drop", "double", "swap", "replay"})
  void aCheatingShuffleIsCaught(String cheat) throws Exception {
    try (Connection connection = first.server().connect(ALWAYS)) {
      cluster.order("record");
      assertThat(Sql.rows(connection, SORTED)).hasSize(World.ITEMS);
      cluster.order(cheat);
      Sql.assertFails("XX001", () -> Sql.rows(connection, SORTED))
          .hasMessageContaining("The job failed its check");
    }
  }

  @Test
  void aCancelStopsTheJobAndItsFilesGo() throws Exception {
    try (Connection connection = first.server().connect(ALWAYS);
        Statement statement = connection.createStatement()) {
      FutureTask<List<String>> query = stalled(statement, SORTED);
      cluster.awaitStalled();
      assertThat(cluster.named("shuffle_")).isNotEmpty();
      statement.cancel();
      Sql.assertFails("57014", () -> outcome(query));
      cluster.order("");
      Eventually.await(() -> cluster.named("shuffle_").isEmpty());
      // A task that was left behind would hold its core until one of Spark's calls timed out.
      statement.setQueryTimeout(90);
      assertThat(Sql.rows(statement.executeQuery("SELECT count(*) FROM item")))
          .containsExactly("9000");
    }
  }

  @Test
  void noFileLogOrHeapOfSparksHoldsPlaintext(@TempDir Path dumps) throws Exception {
    var rows =
        new Rows(4, List.of(new Rows.Column(SqlType.TEXT, false, Collections.nCopies(4, SECRET))));
    assertThat(ISO_8859_1.decode(EncodedRows.of(rows).planes()).toString())
        .containsPattern(TELLTALE);
    try (Connection connection = first.server().connect(ALWAYS);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE diary AS SELECT place, '" + SECRET + "' AS entry FROM item");
      FutureTask<List<String>> query =
          stalled(
              statement, "SELECT entry FROM diary WHERE entry = '" + SECRET + "' ORDER BY place");
      for (ProcessHandle process :
          List.of(cluster.awaitStalled().get(0), first.server().process().handle())) {
        TacitProcess.dumpHeap(process, dumps.resolve(process.pid() + ".hprof"));
      }
      assertThat(cluster.named("shuffle_")).isNotEmpty();
      List<Path> files = new ArrayList<>(cluster.named(""));
      try (var heaps = Files.list(dumps)) {
        heaps.forEach(files::add);
      }
      for (Path file : files) {
        assertThat(TELLTALE.matcher(Files.readString(file, ISO_8859_1)).find())
            .as("%s", file)
            .isFalse();
      }
      cluster.order("");
      assertThat(outcome(query)).hasSize(World.ITEMS).containsOnly(SECRET);
      assertThat(first.server().process().output()).doesNotContainPattern(TELLTALE);
    }
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void theAnswerIsRightThoughAWorkerIsKilledInTheMiddle() throws Exception {
    try (Connection alone = first.server().connect("distribute=never");
        Connection spread = first.server().connect(ALWAYS);
        Statement statement = spread.createStatement()) {
      FutureTask<List<String>> query = stalled(statement, SORTED);
      ProcessHandle executor = cluster.awaitStalled().get(0);
      executor.parent().orElseThrow().destroyForcibly();
      assertThat(executor.destroyForcibly()).isTrue();
      cluster.order("");
      assertThat(outcome(query)).isEqualTo(Sql.rows(alone, SORTED));
      assertThat(first.server().process().output()).contains("Lost executor");
    }
  }

  private static FutureTask<List<String>> stalled(Statement statement, String query)
      throws Exception {
    cluster.order("stall");
    var task = new FutureTask<>(() -> Sql.rows(statement.executeQuery(query)));
    new Thread(task).start();
    return task;
  }

  private static List<String> outcome(FutureTask<List<String>> query) throws Exception {
    try {
      return query.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof SQLException refusal ? refusal : e;
    }
  }
}
