package dev.tacitdb.driver.session;

import dev.tacitdb.driver.wire.EngineChannel;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.message.Reply;
import dev.tacitdb.protocol.message.Request;
import java.sql.SQLException;
import java.util.Objects;

/** The settings that the engine holds for a session. They are sent only when they change. */
final class EngineSettings {
  private final EngineChannel channel;
  private Request.Configure held = new Request.Configure(0, Mode.OBLIVIOUS);

  /** Closes the channel if it throws, so that nothing can run in another mode. */
  EngineSettings(EngineChannel channel, Mode mode) throws SQLException {
    this.channel = channel;
    try {
      setMode(mode);
    } catch (SQLException e) {
      channel.close();
      throw e;
    }
  }

  void setLockTimeout(int millis) throws SQLException {
    if (millis != held.lockTimeoutMillis()) {
      send(new Request.Configure(millis, held.mode()));
    }
  }

  void setMode(Mode wanted) throws SQLException {
    if (!Objects.equals(wanted, held.mode())) {
      send(new Request.Configure(held.lockTimeoutMillis(), wanted));
    }
  }

  private void send(Request.Configure wanted) throws SQLException {
    channel.call(wanted).header(Reply.Done.class);
    held = wanted;
  }
}
