package dev.tacitdb.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.protocol.frame.Frame;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * One connection of {@link SoakTest}. It moves money within a bank, whose total never changes, and
 * numbers its transfers in the same transactions, so that a lost or a doubled one shows.
 */
final class SoakClient {
  static final int BANKS = 4;
  static final int STALL_SECONDS = 2;

  private static final int ACCOUNTS = 500;
  private static final int BALANCE = 1000;
  private static final Set<String> CONFLICTS = Set.of("40001", "40P01", "25P03");

  /** What all the clients share. */
  static final class Scene {
    final TestServer server;
    final Map<String, Integer> outcomes = new ConcurrentSkipListMap<>();

    /** Odd while the server is being restarted. */
    final AtomicInteger epoch = new AtomicInteger();

    Scene(TestServer server) {
      this.server = server;
    }
  }

  private enum Deed {
    TRANSFER(30),
    READ_THEN_TRANSFER(8),
    LOOK_UP(25),
    AUDIT(12),
    NOTE(12),
    BREAK_A_RULE(3),
    CANCEL(3),
    SPILL(1),
    VACUUM(2),
    VANISH(2),
    STALL(1),
    BREAK_OFF_A_FRAME(1);

    final int percent;

    Deed(int percent) {
      this.percent = percent;
    }
  }

  private final Scene scene;
  private final int id;
  private final int bank;
  private final Random random;
  private Connection connection;
  private int connectedEpoch;
  private int transfers;
  private boolean lastIsInDoubt;
  private boolean mustRollBack;

  SoakClient(Scene scene, int id) {
    this.scene = scene;
    this.id = id;
    bank = id % BANKS;
    random = new Random(id);
  }

  /**
   * What must go on happening. A stall is rolled back or commits, and on so busy a table a transfer
   * that reads first may always lose.
   */
  static List<String> outcomesOfHealth() {
    Set<Deed> doubtful = Set.of(Deed.STALL, Deed.READ_THEN_TRANSFER);
    Stream<String> deeds =
        Stream.of(Deed.values()).filter(deed -> !doubtful.contains(deed)).map(Deed::name);
    return Stream.concat(deeds, Stream.of("25P03")).toList();
  }

  static void createTables(Connection owner, int clients) throws SQLException {
    for (int bank = 0; bank < BANKS; bank++) {
      Sql.run(
          owner,
          """
          CREATE TABLE account# (id INTEGER PRIMARY KEY, balance BIGINT NOT NULL);
          CREATE TABLE client# (id INTEGER PRIMARY KEY, transfers INTEGER CHECK (transfers >= 0));
          CREATE TABLE note# (client INTEGER PRIMARY KEY REFERENCES client#, line TEXT);
          INSERT INTO account# SELECT n, %d FROM generate_series(1, %d) AS s(n);
          INSERT INTO client# SELECT n, 0 FROM generate_series(0, %d) AS s(n)
          """
              .formatted(BALANCE, ACCOUNTS, clients)
              .replace("#", Integer.toString(bank)));
    }
    Sql.run(owner, "CREATE TABLE big AS SELECT n FROM generate_series(1, 200000) AS s(n)");
  }

  /** Throws on a wrong answer, and on an error that nothing explains. */
  void step() throws Exception {
    int epoch = connection == null ? scene.epoch.get() : connectedEpoch;
    Deed deed = choose();
    try {
      if (connection == null) {
        connectedEpoch = epoch;
        connect();
      }
      if (mustRollBack) {
        run("ROLLBACK");
        mustRollBack = false;
      }
      perform(deed);
      scene.outcomes.merge(deed.name(), 1, Integer::sum);
    } catch (SQLException e) {
      scene.outcomes.merge(e.getSQLState(), 1, Integer::sum);
      if (CONFLICTS.contains(e.getSQLState())) {
        lastIsInDoubt = false;
        mustRollBack = true;
      } else if (Set.of("08001", "08006", "57014").contains(e.getSQLState())
          && wasRestartedSince(epoch)) {
        leave();
      } else {
        throw e;
      }
    } catch (IOException e) {
      assertThat(wasRestartedSince(epoch)).as("%s", e).isTrue();
    }
  }

  /** What a new connection finds is all that this client was told, and no more. */
  void connect() throws SQLException {
    connection = scene.server.connect();
    int stored = storedTransfers();
    assertThat(stored).isBetween(transfers, transfers + (lastIsInDoubt ? 1 : 0));
    transfers = stored;
    lastIsInDoubt = false;
    audit();
  }

  void leave() throws SQLException {
    if (connection != null) {
      connection.close();
      connection = null;
    }
  }

  private boolean wasRestartedSince(int epoch) {
    return epoch % 2 == 1 || scene.epoch.get() != epoch;
  }

  private Deed choose() {
    int left = random.nextInt(100);
    for (Deed deed : Deed.values()) {
      left -= deed.percent;
      if (left < 0) {
        return deed;
      }
    }
    throw new AssertionError("The shares do not add up");
  }

  private void perform(Deed deed) throws SQLException, IOException, InterruptedException {
    switch (deed) {
      case TRANSFER -> transfer(false, 0);
      case READ_THEN_TRANSFER -> transfer(true, 0);
      case STALL -> transfer(false, TimeUnit.SECONDS.toMillis(STALL_SECONDS) + 500);
      case LOOK_UP -> assertThat(storedTransfers()).isEqualTo(transfers);
      case AUDIT -> audit();
      case NOTE -> note();
      case BREAK_A_RULE ->
          expect("23514", () -> run("UPDATE client# SET transfers = -1 WHERE id = " + id));
      case CANCEL -> cancel();
      case SPILL ->
          assertThat(rows("SELECT n, rank() OVER (ORDER BY -n) FROM big ORDER BY 2 LIMIT 1"))
              .containsExactly("200000|1");
      case VACUUM -> run("VACUUM account#", "VACUUM client#", "VACUUM note#");
      case VANISH -> {
        run("BEGIN", "UPDATE account# SET balance = 0");
        connection.abort(Runnable::run);
        leave();
      }
      case BREAK_OFF_A_FRAME -> {
        try (Socket socket = scene.server.openSocket()) {
          byte[] frame = new Frame(Frame.Kind.TUNNEL, ByteBuffer.allocate(100_000)).encode();
          socket.getOutputStream().write(frame, 0, random.nextInt(frame.length));
        }
      }
    }
  }

  private void transfer(boolean readsFirst, long pauseMillis)
      throws SQLException, InterruptedException {
    int amount = random.nextInt(100);
    run("BEGIN");
    if (readsFirst) {
      audit();
    }
    run("UPDATE account# SET balance = balance - %d WHERE id = %d".formatted(amount, account()));
    Thread.sleep(pauseMillis);
    run(
        "UPDATE account# SET balance = balance + %d WHERE id = %d".formatted(amount, account()),
        "UPDATE client# SET transfers = transfers + 1 WHERE id = " + id);
    lastIsInDoubt = true;
    run("COMMIT");
    lastIsInDoubt = false;
    transfers++;
  }

  private void audit() throws SQLException {
    assertThat(rows("SELECT count(*), sum(balance) FROM account#"))
        .containsExactly(ACCOUNTS + "|" + ACCOUNTS * BALANCE);
  }

  private void note() throws SQLException {
    String line = "line " + random.nextLong();
    run(
        "DELETE FROM note# WHERE client = " + id,
        "INSERT INTO note# VALUES (%d, '%s')".formatted(id, line));
    assertThat(
            rows("SELECT line, transfers FROM note# JOIN client# ON id = client WHERE id = " + id))
        .containsExactly(line + "|" + transfers);
  }

  private void cancel() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      var ended = new CompletableFuture<Void>();
      cancelUntil(statement, ended);
      try {
        expect(
            "57014",
            () -> statement.execute("SELECT count(*) FROM big a, big b WHERE (a.n + b.n) % 7 = 3"));
      } finally {
        ended.complete(null);
      }
    }
  }

  /** A cancel does nothing before the statement has begun. */
  private static void cancelUntil(Statement statement, CompletableFuture<Void> ended) {
    CompletableFuture.delayedExecutor(40, TimeUnit.MILLISECONDS)
        .execute(
            () -> {
              try {
                statement.cancel();
              } catch (SQLException e) {
                throw new AssertionError(e);
              }
              if (!ended.isDone()) {
                cancelUntil(statement, ended);
              }
            });
  }

  private interface Failing {
    void run() throws SQLException;
  }

  private static void expect(String state, Failing call) throws SQLException {
    try {
      call.run();
    } catch (SQLException e) {
      if (state.equals(e.getSQLState())) {
        return;
      }
      throw e;
    }
    throw new AssertionError("There was no error " + state);
  }

  private int account() {
    return 1 + random.nextInt(ACCOUNTS);
  }

  private int storedTransfers() throws SQLException {
    return Integer.parseInt(rows("SELECT transfers FROM client# WHERE id = " + id).get(0));
  }

  private void run(String... statements) throws SQLException {
    for (String sql : statements) {
      Sql.run(connection, inBank(sql));
    }
  }

  private List<String> rows(String query) throws SQLException {
    return Sql.rows(connection, inBank(query));
  }

  private String inBank(String sql) {
    return sql.replace("#", Integer.toString(bank));
  }
}
