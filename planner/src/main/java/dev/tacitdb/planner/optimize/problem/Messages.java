package dev.tacitdb.planner.optimize.problem;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.message.Json;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** The JSON in which a {@link Problem} and its choices travel. */
public final class Messages {

  record Reply(List<Choice> choices) {}

  private Messages() {}

  public static byte[] request(Problem problem) throws SQLException {
    return write(problem);
  }

  public static Problem problem(byte[] request) throws SQLException {
    return read(request, Problem.class, "The request for a plan");
  }

  public static byte[] reply(List<Choice> choices) throws SQLException {
    return write(new Reply(choices));
  }

  public static List<Choice> choices(byte[] reply) throws SQLException {
    return read(reply, Reply.class, "The server's plan").choices();
  }

  public static SQLException malformed(String what, Exception cause) {
    return SqlState.PROTOCOL_VIOLATION.exception(
        what + " is malformed. Check that the driver and the server have the same version.", cause);
  }

  private static byte[] write(Object message) throws SQLException {
    try {
      return withinLimit(Json.MAPPER.writeValueAsBytes(message));
    } catch (JsonProcessingException e) {
      throw SqlState.INTERNAL_ERROR.exception("A planning message could not be written", e);
    }
  }

  private static <T> T read(byte[] message, Class<T> type, String what) throws SQLException {
    try {
      return Json.read(withinLimit(message), type);
    } catch (IOException e) {
      throw malformed(what, e);
    }
  }

  private static byte[] withinLimit(byte[] message) throws SQLException {
    if (message.length > Limits.MAX_MESSAGE_BYTES) {
      throw Limits.tooComplex();
    }
    return message;
  }
}
