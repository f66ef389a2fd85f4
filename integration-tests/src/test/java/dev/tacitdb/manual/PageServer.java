package dev.tacitdb.manual;

import dev.tacitdb.it.TacitProcess;
import dev.tacitdb.server.Server;
import dev.tacitdb.server.Settings;
import dev.tacitdb.server.files.FolderStore;
import dev.tacitdb.server.network.Listener;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The server that a page calls localhost. It takes a free port, and leaves a real one alone. */
record PageServer(int port, String output, List<AutoCloseable> parts) implements AutoCloseable {
  private static final Pattern LISTENING = Pattern.compile("Listening on \\S+ port (\\d+)\\R");

  /** For a page that starts none. */
  static PageServer inProcess(Path data) throws IOException {
    FolderStore files = FolderStore.open(data);
    var server = new Server(files, Settings.defaults());
    var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    var listener = new Listener(server, address, Listener.DEFAULT_MAX_CONNECTIONS);
    return new PageServer(listener.address().getPort(), "", List.of(listener, server, files));
  }

  /** Only a signal stops {@code tacit serve}, so it needs a process of its own. */
  static PageServer serve(List<String> arguments, Path folder)
      throws IOException, InterruptedException {
    var words = new ArrayList<>(arguments);
    words.addAll(List.of("--port", "0", "--backend", "native"));
    var process = new TacitProcess(folder, words);
    int port = Integer.parseInt(process.await(LISTENING));
    return new PageServer(port, process.output(), List.of(process::stop));
  }

  @Override
  public void close() throws Exception {
    for (AutoCloseable part : parts) {
      part.close();
    }
  }
}
