package dev.tacitdb.driver.wire;

import dev.tacitdb.driver.url.ConnectionUrl;
import dev.tacitdb.driver.url.Location;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.frame.EmbeddedService;
import dev.tacitdb.protocol.frame.FrameLink;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ServiceLoader;

/** Reaches the server that a URL names. */
final class Links {
  private Links() {}

  static FrameLink open(ConnectionUrl url) throws IOException, SQLException {
    if (url.location() instanceof Location.Network server) {
      return SocketLink.connect(server, url.connectTimeoutMillis());
    }
    if (url.location() instanceof Location.Memory memory) {
      return embedded().connectToMemory(memory.name());
    }
    return embedded().connectToFolder(((Location.Folder) url.location()).path());
  }

  private static EmbeddedService embedded() throws SQLException {
    // The driver's own class loader: a tool that isolates its drivers sets no context loader.
    return ServiceLoader.load(EmbeddedService.class, Links.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                SqlState.UNABLE_TO_CONNECT.exception(
                    "An embedded URL needs the server. Put tacit-server.jar on the class path beside tacit-jdbc.jar"));
  }
}
