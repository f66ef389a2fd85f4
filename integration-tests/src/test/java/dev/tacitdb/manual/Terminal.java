package dev.tacitdb.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.cli.Main;
import dev.tacitdb.driver.url.Location;
import dev.tacitdb.it.TacitProcess;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/**
 * Where a reader would type one page's examples: a folder, which is also their home, and a server.
 * Until it is closed, it has this JVM's standard streams and its home.
 */
final class Terminal implements AutoCloseable {
  private static final String LOCALHOST = "jdbc:tacit://localhost";
  private static final String ELSEWHERE = "jdbc:tacit://(?!localhost(?![\\w.-]))";
  private static final String URL = LOCALHOST + "?attestation=insecure&create=true";
  private static final List<String> FROM_CHECKOUT = List.of("driver", "examples");

  private final Path folder;
  private final Map<String, String> variables = new HashMap<>();
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private final InputStream usualInput = System.in;
  private final PrintStream usualOutput = System.out;
  private final String usualHome = System.getProperty("user.home");
  private final Neighbours neighbours = new Neighbours();
  private @Nullable PageServer server;

  Terminal(Path folder) throws IOException {
    this.folder = folder;
    for (String name : FROM_CHECKOUT) {
      Files.createSymbolicLink(folder.resolve(name), Page.ROOT.resolve(name));
    }
    System.setIn(InputStream.nullInputStream());
    System.setOut(new PrintStream(screen, true, UTF_8));
    System.setProperty("user.home", folder.toString());
  }

  /** Throws if the arguments are wrong usage. */
  static CommandLine.ParseResult parse(List<String> arguments) {
    return new CommandLine(new Main())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .parseArgs(arguments.toArray(String[]::new));
  }

  void clear() {
    screen.reset();
  }

  /** All since {@link #clear}, as it would be in the reader's own folder and on the usual port. */
  String screen() {
    String text = screen.toString(UTF_8).replace(folder + "/", "");
    return server == null
        ? text
        : text.replace("port " + server.port(), "port " + Location.DEFAULT_PORT);
  }

  /** This and the next give the exit code. */
  int runSql(String script) throws Exception {
    Files.writeString(folder.resolve("example.sql"), script);
    return tacit(List.of("shell", URL, "-f", "example.sql"));
  }

  int run(ShellLine line) throws Exception {
    List<String> words = line.words(variables);
    if (words.size() == 1 && words.get(0).matches("\\w+=.*")) {
      String[] assignment = words.get(0).split("=", 2);
      variables.put(assignment[0], assignment[1]);
      return 0;
    }
    if (words.get(0).equals("pg_dump")) {
      variables.putAll(neighbours.startPostgres());
    }
    boolean inProcess = words.get(0).equals("./tacit") && !words.get(1).equals("bench");
    return inProcess ? tacit(words.subList(1, words.size())) : bash(line);
  }

  void write(String name, String text) throws Exception {
    Files.writeString(folder.resolve(name), aimed(text));
  }

  void runJava(String statements) throws Exception {
    try (Connection connection = DriverManager.getConnection(aimed(URL))) {
      JavaSnippet.compile(aimed(statements), folder).run(connection);
    }
  }

  /** For statements that open their own connection. */
  void runJavaAlone(String statements) throws Exception {
    JavaSnippet.compile(aimed(statements), folder).run(null);
  }

  /** One that has no database yet. */
  void startEmptyServer() throws IOException {
    server = PageServer.inProcess(folder.resolve("data"));
  }

  @Override
  public void close() throws Exception {
    System.setIn(usualInput);
    System.setOut(usualOutput);
    System.setProperty("user.home", usualHome);
    try (neighbours) {
      stopServer();
    }
    for (String name : FROM_CHECKOUT) {
      Files.delete(folder.resolve(name));
    }
  }

  private int tacit(List<String> arguments) throws Exception {
    // This JVM cannot change its working folder, so each path is made absolute.
    Set<String> paths = pathsIn(arguments);
    var actual = new ArrayList<String>();
    for (String argument : arguments) {
      actual.add(paths.contains(argument) ? folder.resolve(argument).toString() : aimed(argument));
    }
    if (actual.get(0).equals("cluster")) {
      neighbours.startCluster(actual, folder);
      return 0;
    }
    if (actual.get(0).equals("serve")) {
      stopServer();
      server = PageServer.serve(actual, folder);
      System.out.print(server.output());
      return 0;
    }
    var out = new PrintWriter(screen, true, UTF_8);
    int exitCode = Main.run(out, out, actual.toArray(String[]::new));
    out.flush();
    return exitCode;
  }

  private static Set<String> pathsIn(List<String> arguments) {
    return parse(arguments).subcommand().matchedArgs().stream()
        .filter(argument -> argument.type() == Path.class)
        .flatMap(argument -> argument.originalStringValues().stream())
        .collect(Collectors.toSet());
  }

  private int bash(ShellLine line) throws Exception {
    // Functions, since the JVM announces any options that it takes from the environment.
    String functions =
        """
        java() { command java -XX:TieredStopAtLevel=1 -Duser.home="$PWD" "$@"; }
        bench() { java -cp '%s:%s' dev.tacitdb.benchmarks.Main "$@"; }
        ./tacit() { if [[ $1 == bench ]]; then "$@"; else java '%s' "$@"; fi; }
        """
            .formatted(
                System.getProperty("java.class.path"),
                Page.ROOT.resolve("benchmarks/target/lib/*"),
                TacitProcess.command(folder, List.of()).stream()
                    .skip(1)
                    .collect(Collectors.joining("' '")));
    var builder =
        new ProcessBuilder("bash", "-o", "pipefail", "-c", functions + aimed(line.text()));
    for (var variable : variables.entrySet()) {
      builder.environment().put(variable.getKey(), aimed(variable.getValue()));
    }
    builder.environment().put("HOME", folder.toString());
    Process process = builder.directory(folder.toFile()).redirectErrorStream(true).start();
    process.getOutputStream().close();
    process.getInputStream().transferTo(screen);
    return process.waitFor();
  }

  /** Points each URL of localhost at the page's server. If there is none yet, it makes one. */
  String aimed(String written) throws Exception {
    String text = neighbours.aimed(written);
    assertThat(text).as("Examples that run use localhost").doesNotContainPattern(ELSEWHERE);
    if (!text.contains(LOCALHOST)) {
      return text;
    }
    if (server == null) {
      startEmptyServer();
      DriverManager.getConnection(aimed(URL)).close();
    }
    return text.replaceAll(LOCALHOST + "(:\\d+)?", LOCALHOST + ":" + server.port());
  }

  private void stopServer() throws Exception {
    if (server != null) {
      server.close();
      server = null;
    }
  }
}
