package dev.tacitdb.protocol.message;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.tacitdb.protocol.Note;
import dev.tacitdb.protocol.SchemaChanges.SequenceOptions;
import dev.tacitdb.protocol.plane.PlaneText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The parts of a schema, besides its names, that travel in a body. */
final class SchemaSecrets {
  /** The host sees a note's size, so most have this one, and the rest a power of two. */
  private static final int LEAST_NOTE_BYTES = 1024;

  private SchemaSecrets() {}

  static ByteBuffer encode(Note note) {
    if (note.equals(Note.EMPTY)) {
      return ByteBuffer.allocate(0);
    }
    try {
      byte[] json = Json.MAPPER.writeValueAsString(note).getBytes(StandardCharsets.UTF_8);
      return ByteBuffer.wrap(
          Arrays.copyOf(json, PlaneText.classBytes(json.length, LEAST_NOTE_BYTES)));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Note nextNote(ByteBuffer body, int words) throws IOException {
    return Json.read(Names.nextLabel(body, words).getBytes(StandardCharsets.UTF_8), Note.class);
  }

  static ByteBuffer encode(SequenceOptions options) {
    return encode(
        options.start(),
        options.increment(),
        options.least(),
        options.most(),
        options.cycles() ? 1 : 0);
  }

  static SequenceOptions nextOptions(ByteBuffer body) {
    return new SequenceOptions(
        body.getLong(), body.getLong(), body.getLong(), body.getLong(), body.getLong() != 0);
  }

  static ByteBuffer encode(long... numbers) {
    ByteBuffer bytes =
        ByteBuffer.allocate(numbers.length * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asLongBuffer().put(numbers);
    return bytes;
  }
}
