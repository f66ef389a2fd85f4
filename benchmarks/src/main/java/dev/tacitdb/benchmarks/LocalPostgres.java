package dev.tacitdb.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A PostgreSQL of our own on loopback, from Debian's package, with collation "C". */
public final class LocalPostgres implements AutoCloseable {
  private static final Path VERSIONS = Path.of("/usr/lib/postgresql");

  /** PostgreSQL refuses to run as root. */
  private static final boolean IS_ROOT = "root".equals(System.getProperty("user.name"));

  private final Path programs = newestPrograms();
  private final Path home = Files.createTempDirectory("tacit-postgres");
  private final String password = UUID.randomUUID().toString();
  private final int port = freePort();
  private final Thread onExit = new Thread(this::stop);
  private int databases;

  /** Each setting is {@code name=value}. */
  public LocalPostgres(String... settings) throws IOException {
    Path secret = Files.writeString(home.resolve("password"), password);
    if (IS_ROOT) {
      var users = home.getFileSystem().getUserPrincipalLookupService();
      Files.setOwner(home, users.lookupPrincipalByName("postgres"));
    }
    run("initdb", "-Upostgres", "-Amd5", "--pwfile=" + secret, "--locale=C", "-EUTF8", "-N");
    var options = new StringBuilder("-h 127.0.0.1 -p " + port + " -k " + home);
    Stream.of(settings).forEach(setting -> options.append(" -c ").append(setting));
    run("pg_ctl", "start", "--wait", "--log=" + home.resolve("log"), "-o", options.toString());
    // It runs in a session of its own, which Ctrl-C does not reach.
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  /** The URL of a new, empty database. */
  public String createDatabase() throws SQLException {
    String name = "db" + ++databases;
    try (Connection connection = DriverManager.getConnection(url("postgres"))) {
      Sql.run(connection, "CREATE DATABASE " + name);
    }
    return url(name);
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(onExit);
    stop();
  }

  private void stop() {
    try {
      run("pg_ctl", "stop", "--wait", "--mode=immediate");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Folders.remove(home);
  }

  private String url(String database) {
    return "jdbc:postgresql://127.0.0.1:%d/%s?user=postgres&password=%s"
        .formatted(port, database, password);
  }

  private void run(String program, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(IS_ROOT ? List.of("runuser", "-upostgres", "--") : List.of());
    command.addAll(List.of(programs.resolve(program).toString(), "--pgdata=data"));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).directory(home.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(program + " failed:\n" + output);
    }
  }

  private static Path newestPrograms() throws IOException {
    try (Stream<Path> versions = Files.exists(VERSIONS) ? Files.list(VERSIONS) : Stream.empty()) {
      return versions
          .map(version -> version.resolve("bin"))
          .filter(programs -> Files.exists(programs.resolve("initdb")))
          .max(Comparator.naturalOrder())
          .orElseThrow(() -> new IOException("Install the package postgresql"));
    }
  }

  private static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
