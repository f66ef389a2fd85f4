package dev.tacitdb.benchmarks.workloads;

import dev.tacitdb.benchmarks.Contender;
import dev.tacitdb.benchmarks.Contest;
import dev.tacitdb.benchmarks.Grid;
import dev.tacitdb.benchmarks.LocalServer;
import dev.tacitdb.benchmarks.Parameters;
import dev.tacitdb.benchmarks.Sql;
import dev.tacitdb.benchmarks.Suite;
import dev.tacitdb.benchmarks.Task;
import dev.tacitdb.benchmarks.Turns;
import dev.tacitdb.benchmarks.keyed.Accounts;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.TimeValue;

/** Plays each workload on a new table of each kind of storage, and on the rivals. */
public final class WorkloadsSuite implements Suite {
  private static final String TABLE_PREFIX = "account_";
  private static final TimeValue WARM_UP = TimeValue.seconds(2);

  @Override
  public String summary() {
    return "ObliDB's mixes of reads and writes. Takes -p rows, storage, serve, rivals, only, turns";
  }

  @Override
  public Report run(Options options, Path folder)
      throws IOException, SQLException, RunnerException, CommandLineOptionException {
    List<Integer> sizes = Parameters.rows(options, "100000");
    var turns = new Turns(options, Mode.SingleShotTime, 20);
    if (sizes.size() != 1 || sizes.get(0) < (long) turns.count() * Player.STATEMENTS_PER_RUN) {
      throw new CommandLineOptionException("rows must be one number, at least 100 times turns");
    }
    int rows = sizes.get(0);
    List<String> storages =
        Parameters.among(options, "storage", Sql.STORAGES, String.join(",", Sql.STORAGES));
    List<String> names =
        Parameters.only(options, Stream.of(Workload.values()).map(Workload::name).toList());
    var match =
        new Match(turns, rows, new Grid("Workloads on " + rows + " rows: mean ms a statement"));
    new Contest(options, folder, LocalServer.residentBudget(3 * rows))
        .run(
            contender -> {},
            tacit -> {},
            (contenders, server) -> {
              List<Table> tables = tables(contenders, storages);
              match.warmUp(tables);
              for (String name : names) {
                match.play(Workload.valueOf(name), tables);
              }
            });
    return new Report(match.millis.withSummary(), turns.results(), match.millis);
  }

  private static List<Table> tables(List<Contender> contenders, List<String> storages) {
    return contenders.stream()
        .flatMap(
            contender ->
                contender.isTacit()
                    ? storages.stream().map(storage -> new Table(contender, storage))
                    : Stream.of(new Table(contender, "indexed")))
        .toList();
  }

  private record Table(Contender owner, String storage) {
    String title() {
      return owner.name() + (owner.isTacit() ? ", " + storage : "");
    }

    /** An {@code auto} table must earn its index while it is timed. */
    Accounts renew(int rows) throws SQLException {
      Connection connection = owner.connection();
      String name = TABLE_PREFIX + storage;
      Sql.run(connection, "DROP TABLE IF EXISTS " + name);
      Accounts.load(connection, name, rows, storage);
      if (!owner.isTacit()) {
        Sql.run(connection, "CHECKPOINT");
      } else if (storage.equals("indexed")) {
        Accounts.buildIndex(connection, name);
      }
      return new Accounts(connection, name);
    }
  }

  private record Match(Turns turns, int rows, Grid millis) {
    /** Only the JIT compilers gain from it, since the tables are then replaced. */
    void warmUp(List<Table> tables) throws SQLException {
      for (Table table : tables) {
        Accounts accounts = table.renew(Player.STATEMENTS_PER_RUN);
        Task everyKind =
            () -> {
              accounts.insert(1);
              accounts.select(1);
              accounts.digest(0, Player.STATEMENTS_PER_RUN);
              accounts.delete(1);
            };
        turns.warmUp(everyKind, 1, WARM_UP);
      }
    }

    void play(Workload workload, List<Table> tables) throws SQLException, RunnerException {
      System.out.println("# " + workload);
      Map<String, Player> players = new LinkedHashMap<>();
      for (Table table : tables) {
        players.put(table.title(), new Player(workload, table.renew(rows), rows));
      }
      turns
          .time(workload.name(), players)
          .forEach(
              (title, times) ->
                  millis.put(workload.name(), title, times.getMean() / Player.STATEMENTS_PER_RUN));
      Map<String, Long> digests = new LinkedHashMap<>();
      for (var player : players.entrySet()) {
        digests.put(player.getKey(), player.getValue().digest());
      }
      if (Set.copyOf(digests.values()).size() != 1) {
        throw new IllegalStateException("The answers to " + workload + " differ: " + digests);
      }
    }
  }
}
