package dev.tacitdb.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tacitdb.cli.Main;
import dev.tacitdb.server.Server;
import dev.tacitdb.server.Settings;
import dev.tacitdb.server.files.FolderStore;
import dev.tacitdb.server.network.Listener;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The server that a page calls localhost. It takes a free port, and leaves a real one alone. */
record PageServer(int port, String output, List<AutoCloseable> parts) implements AutoCloseable {
  private static final List<String> JARS =
      List.of(
          "cli/target/tacit-cli.jar",
          "driver/target/tacit-jdbc.jar",
          "server/target/tacit-server.jar");
  private static final Pattern LISTENING = Pattern.compile("Listening on \\S+ port (\\d+)");

  /** For a page that starts none. */
  static PageServer inProcess(Path data) throws IOException {
    FolderStore files = FolderStore.open(data);
    var server = new Server(files, Settings.defaults());
    var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    var listener = new Listener(server, address, Listener.DEFAULT_MAX_CONNECTIONS);
    return new PageServer(listener.address().getPort(), "", List.of(listener, server, files));
  }

  /** Only a signal stops {@code tacit serve}, so it needs a process of its own. */
  static PageServer serve(List<String> arguments, Path folder) throws IOException {
    var command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                JARS.stream().map(jar -> Page.ROOT.resolve(jar).toString()).collect(joining(":")),
                Main.class.getName()));
    command.addAll(arguments);
    command.addAll(List.of("--port", "0", "--backend", "native"));
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    var output = new StringBuilder();
    BufferedReader lines = process.inputReader(UTF_8);
    for (String line; (line = lines.readLine()) != null; ) {
      output.append(line).append('\n');
      Matcher listening = LISTENING.matcher(line);
      if (listening.find()) {
        AutoCloseable stop = () -> process.destroyForcibly().waitFor();
        return new PageServer(
            Integer.parseInt(listening.group(1)), output.toString(), List.of(stop));
      }
    }
    throw new IOException("The server ended: " + output);
  }

  @Override
  public void close() throws Exception {
    for (AutoCloseable part : parts) {
      part.close();
    }
  }
}
