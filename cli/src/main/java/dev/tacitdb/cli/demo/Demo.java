package dev.tacitdb.cli.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tacitdb.cli.files.Draft;
import dev.tacitdb.server.Server;
import dev.tacitdb.server.Settings;
import dev.tacitdb.server.files.FolderStore;
import dev.tacitdb.server.network.Listener;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Runs a real server with a trace, and prints the trace beside each query. */
public final class Demo {
  private static final String LOOKUP = "SELECT name, diagnosis FROM patient\nWHERE id = ";
  private static final String JOIN =
      """
      SELECT w.name AS ward, count(*) AS cases,
        sum(p.bill) AS billed
      FROM patient p JOIN ward w ON w.id = p.ward_id
      WHERE p.diagnosis = 'hepatitis'
        AND p.born < DATE '1960-01-01'
      GROUP BY w.name ORDER BY w.name
      """;
  private static final String UPDATE = "UPDATE patient SET diagnosis = 'diabetes'\nWHERE id = 1234";
  private static final String WARNING =
      """
      This is the native back end. It protects the files and the wire, but it does NOT
      protect from the host, which can read the engine's memory. The right-hand column
      is what would still reach the host from an engine inside an enclave: sizes, and
      the plan without its names and constants.
      """;
  private static final int MAX_HOST_LINES = 10;

  private final PrintWriter out;
  private final Connection connection;
  private final List<String> trace;

  private Demo(PrintWriter out, Connection connection, List<String> trace) {
    this.out = out;
    this.connection = connection;
    this.trace = trace;
  }

  /** Works in a temporary folder, which it removes. */
  public static void run(PrintWriter out) throws IOException, SQLException {
    var trace = new CopyOnWriteArrayList<String>();
    // One thread, so that the order of the host's lines repeats too.
    var settings =
        new Settings(
            1,
            Settings.defaults().engine(),
            Settings.DEFAULT_STALL_TIMEOUT,
            Optional.of(trace::add));
    try (Draft home = Draft.temporary();
        FolderStore files = FolderStore.open(home.work());
        Server server = new Server(files, settings);
        Listener listener =
            new Listener(server, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1);
        Connection connection = connect(listener.address(), home.folder())) {
      new Demo(out, connection, trace).tour(home.work());
    }
  }

  private void tour(Path data) throws IOException, SQLException {
    out.printf("Loading %d made-up patients.%n%n", Hospital.PATIENTS);
    Hospital.load(connection);
    print(List.of("THE APPLICATION SEES"), List.of("THE HOST SEES"));
    show("A statement's shape is planned once.", LOOKUP + 7);
    List<String> hit = show("A patient who is here:", LOOKUP + 1234);
    List<String> miss = show("And one who is not:", LOOKUP + 987654);
    out.printf("%nThe host's two traces are %s.%n", hit.equals(miss) ? "identical" : "different");
    show("A join. Any size that is revealed is rounded up.", JOIN);
    show("A write does not show which row it changed.", UPDATE);
    searchFiles(data);
    out.printf("%n%s", WARNING);
  }

  /** Returns all that the host saw of the statement. */
  private List<String> show(String caption, String sql) throws SQLException {
    trace.clear();
    var application = new ArrayList<>(sql.lines().toList());
    application.add("");
    try (Statement statement = connection.createStatement()) {
      application.addAll(
          statement.execute(sql)
              ? Columns.table(statement.getResultSet())
              : List.of("Rows changed: " + statement.getUpdateCount()));
    }
    List<String> host = List.copyOf(trace);
    out.printf("%n-- %s%n", caption);
    print(application, abridge(host));
    return host;
  }

  private void searchFiles(Path data) throws IOException {
    var disk = new StringBuilder();
    try (Stream<Path> files = Files.list(data)) {
      for (Path file : files.toList()) {
        disk.append(Files.readString(file, ISO_8859_1));
      }
    }
    long found =
        Stream.concat(Hospital.FAMILY_NAMES.stream(), Hospital.DIAGNOSES.stream())
            .filter(word -> disk.indexOf(word) >= 0)
            .count();
    out.printf(
        "%nThe server's files hold %d bytes. Names and diagnoses found in them: %d.%n",
        disk.length(), found);
  }

  private void print(List<String> application, List<String> host) {
    Columns.sideBySide(application, host).forEach(out::println);
  }

  private static List<String> abridge(List<String> lines) {
    if (lines.size() <= MAX_HOST_LINES) {
      return lines;
    }
    int half = MAX_HOST_LINES / 2;
    var kept = new ArrayList<>(lines.subList(0, half));
    kept.add("... " + (lines.size() - 2 * half) + " more ...");
    kept.addAll(lines.subList(lines.size() - half, lines.size()));
    return kept;
  }

  private static Connection connect(InetSocketAddress server, Path home) throws SQLException {
    var properties = new Properties();
    properties.setProperty("keyFile", home.resolve("owner.key").toString());
    properties.setProperty("trustFile", home.resolve("trust").toString());
    return DriverManager.getConnection(
        "jdbc:tacit://localhost:" + server.getPort() + "?attestation=insecure&create=true",
        properties);
  }
}
