package dev.tacitdb.driver.wire;

import dev.tacitdb.driver.url.ConnectionUrl;
import dev.tacitdb.driver.url.Location;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.frame.Frame;
import dev.tacitdb.protocol.frame.FrameLink;
import dev.tacitdb.protocol.frame.ServerStatus;
import java.io.IOException;
import java.sql.SQLException;

/** Asks a server's host how it is, without reaching its engine. */
public final class StatusProbe {
  private StatusProbe() {}

  public static ServerStatus ask(ConnectionUrl url) throws SQLException {
    if (!(url.location() instanceof Location.Network server)) {
      throw SqlState.UNABLE_TO_CONNECT.exception("An embedded database has no server to ask");
    }
    try (FrameLink link = SocketLink.connect(server, url.connectTimeoutMillis())) {
      link.setTimeoutMillis(url.connectTimeoutMillis());
      link.send(ServerStatus.question());
      return ServerStatus.parse(HostRefusal.expect(Frame.Kind.STATUS, link.receive()));
    } catch (HostRefusal e) {
      throw e.toSqlException();
    } catch (IOException e) {
      throw SqlState.UNABLE_TO_CONNECT.exception(
          "No status from %s port %d: %s".formatted(server.host(), server.port(), e.getMessage()),
          e);
    }
  }
}
