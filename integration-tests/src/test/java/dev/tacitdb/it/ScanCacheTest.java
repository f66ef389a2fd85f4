package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Spark in the server's process, with room to keep one table of 9,000 integers but not two. */
@Timeout(value = 150, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ScanCacheTest {
  private static final String ALWAYS = "distribute=always";
  private static final Pattern SLICE_NOTE = Pattern.compile("cluster source \\[\\d+, \\d+, 1,");

  private static TracedWorld world;

  @BeforeAll
  static void start(@TempDir Path home) throws Exception {
    var options = List.of("--spark", "local[1]", "--partition-size", "64k", "--scan-cache", "100k");
    world = new TracedWorld(World.FIRST, home, "32m", options);
  }

  @AfterAll
  static void stop() throws Exception {
    world.close();
  }

  @Test
  void aTableIsSentAgainOnlyOnceItHasChangedOrForAUsersSession() throws Exception {
    create("tally");
    assertSum("tally", 9000, true);
    world.reconnect(ALWAYS);
    assertSum("tally", 9000, false);
    run("UPDATE tally SET n = 2");
    run("VACUUM tally");
    assertSum("tally", 18000, true);

    run("CREATE USER ann PASSWORD 'secret'");
    run("GRANT SELECT ON tally TO ann");
    assertSum("tally", 18000, false);
    for (int session = 0; session < 2; session++) {
      world.reconnect(ALWAYS + "&user=ann&password=secret");
      assertSum("tally", 18000, true);
      assertSum("tally", 18000, false);
    }
  }

  @Test
  void aTableThatHasGivenWayToAnotherLeavesSparksMemory() throws Exception {
    create("east");
    create("west");
    for (int round = 0; round < 2; round++) {
      assertSum("east", 9000, true);
      assertSum("west", 9000, true);
      assertSum("west", 9000, false);
    }
    TacitProcess server = world.server().process();
    long slices = assertSum("east", 9000, true);
    Eventually.await(() -> server.liveObjects("dev.tacitdb.spark.Block") == slices);
  }

  /** Whether a line of a trace has the server send a table's partition. */
  static boolean sendsSlice(String line) {
    return SLICE_NOTE.matcher(line).lookingAt();
  }

  private static void create(String table) throws Exception {
    world.reconnect(ALWAYS);
    run("CREATE TABLE " + table + " (n INT NOT NULL)");
    run("INSERT INTO " + table + " SELECT 1 FROM generate_series(1, 9000)");
  }

  private static void run(String sql) throws Exception {
    assertThat(world.watch(TracedWorld.sql(sql)).application()).doesNotStartWith("ERROR");
  }

  /** Gives the number of partitions sent. */
  private static long assertSum(String table, int sum, boolean sends) throws Exception {
    TracedWorld.Views views = world.watch(TracedWorld.sql("SELECT sum(n) FROM " + table));
    assertThat(views.application()).isEqualTo("[" + sum + "]");
    long slices = views.host().stream().filter(ScanCacheTest::sendsSlice).count();
    assertThat(slices > 0).as("%s is sent", table).isEqualTo(sends);
    return slices;
  }
}
