package dev.tacitdb.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.Options;

/**
 * Loads one set of data into Tacit and its rivals. Then it restarts Tacit on that data with each
 * set of flags in {@code -p serve}, for one round each. The rivals take part in the first round.
 */
public final class Contest {
  /** Work on one database. */
  public interface Step {
    void run(Contender contender) throws SQLException;
  }

  /** The measuring. The first contender is the server's. */
  public interface Round {
    void run(List<Contender> contenders, LocalServer server)
        throws IOException, SQLException, RunnerException;
  }

  private static final String DEFAULT = "default";

  private final Options options;
  private final Path folder;
  private final String memory;
  private final Grid loads = new Grid("Seconds");
  private final Grid servers = new Grid("Server");

  /** The memory is the budget of a configuration that names none. */
  public Contest(Options options, Path folder, String memory) throws IOException {
    this.options = options;
    this.folder = Files.createTempDirectory(folder, "contest");
    this.memory = memory;
  }

  /** The second step follows each start of Tacit. */
  public void run(Step load, Step start, Round round)
      throws IOException, SQLException, RunnerException, CommandLineOptionException {
    List<String> configurations = configurations();
    try (var rivals = new Rivals(options, Rivals.ALL, folder)) {
      try (var server = serve(configurations.get(0));
          Connection connection = server.connect()) {
        Contender tacit = contender(configurations.get(0), connection);
        for (Contender contender : rivals.beside(tacit)) {
          System.out.println("# Loading " + contender.name());
          long began = System.nanoTime();
          load.run(contender);
          loads.put("Load", contender.name(), secondsSince(began));
        }
        putMebibytes("Peak resident while loading", tacit, server.peakResidentBytes());
      }
      rivals.checkpoint();
      for (int i = 0; i < configurations.size(); i++) {
        play(configurations.get(i), i == 0 ? rivals.contenders() : List.of(), start, round);
      }
    }
  }

  public String loadTable() {
    return loads.withRatios();
  }

  public String serverTable() {
    return servers.plain();
  }

  private void play(String flags, List<Contender> rivals, Step start, Round round)
      throws IOException, SQLException, RunnerException {
    try (var server = serve(flags)) {
      long idleBytes = server.residentBytes();
      long began = System.nanoTime();
      try (Connection connection = server.connect()) {
        Contender tacit = contender(flags, connection);
        start.run(tacit);
        servers.put("Login and index builds, s", tacit.name(), secondsSince(began));
        putMebibytes("Budget", tacit, server.budgetBytes());
        putMebibytes("Stored", tacit, server.storedBytes());
        putMebibytes("Resident before login", tacit, idleBytes);
        putMebibytes("Resident when ready", tacit, server.residentBytes());
        round.run(Stream.concat(Stream.of(tacit), rivals.stream()).toList(), server);
        putMebibytes("Peak resident", tacit, server.peakResidentBytes());
      }
    }
  }

  private List<String> configurations() throws CommandLineOptionException {
    Collection<String> all = options.getParameter("serve").orElse(List.of(DEFAULT));
    if (all.isEmpty() || !all.stream().allMatch(c -> c.equals(DEFAULT) || c.startsWith("--"))) {
      throw new CommandLineOptionException(
          "serve must list flags of tacit serve, such as 'default,--isa avx2'");
    }
    return all.stream().distinct().toList();
  }

  private LocalServer serve(String flags) throws IOException {
    return new LocalServer(
        folder.resolve("tacit"),
        memory,
        flags.equals(DEFAULT) ? List.of() : List.of(flags.strip().split("\\s+")));
  }

  private void putMebibytes(String figure, Contender tacit, long bytes) {
    servers.put(figure + ", MiB", tacit.name(), (double) bytes / (1 << 20));
  }

  private static Contender contender(String flags, Connection connection) {
    String name = Product.TACIT.title() + (flags.equals(DEFAULT) ? "" : " " + flags);
    return new Contender(name, Product.TACIT, connection);
  }

  private static double secondsSince(long nanos) {
    return (double) (System.nanoTime() - nanos) / 1e9;
  }
}
