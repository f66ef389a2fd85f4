package dev.tacitdb.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What an engine and its host say of a job. {@code cluster/note.h} gives each note's fields. */
@SuppressWarnings({"ArrayRecordComponent", "EnumOrdinal"}) // Notes are never compared.
record Note(Verb verb, List<Long> numbers, byte[] bytes) {
  static final Note DONE = of(Verb.DONE);

  private static final int STATE_LENGTH = 5;

  /** In the order of {@code cluster/note.h}. */
  enum Verb {
    SOURCE,
    CACHE,
    STAGE,
    COLLECT,
    WAIT,
    ANSWER,
    END,
    INTRODUCE,
    HANDSHAKE,
    RUN,
    FORGET,
    DONE,
    PENDING,
    KNOCK,
    FAILED
  }

  static Note of(Verb verb, long... numbers) {
    return new Note(verb, Arrays.stream(numbers).boxed().toList(), new byte[0]);
  }

  static Note of(JobFailure failure) {
    return of(Verb.FAILED).with((failure.state() + failure.getMessage()).getBytes(UTF_8));
  }

  static Note parse(byte[] flat) {
    ByteBuffer buffer = ByteBuffer.wrap(flat).order(ByteOrder.LITTLE_ENDIAN);
    Verb verb = Verb.values()[(int) buffer.getLong()];
    List<Long> numbers = new ArrayList<>();
    for (long left = buffer.getLong(); left > 0; left--) {
      numbers.add(buffer.getLong());
    }
    return new Note(verb, numbers, Arrays.copyOfRange(flat, buffer.position(), flat.length));
  }

  Note with(byte[] newBytes) {
    return new Note(verb, numbers, newBytes);
  }

  int intAt(int position) {
    return Math.toIntExact(numbers.get(position));
  }

  /** Throws what a failure tells of. */
  Note checked() {
    if (verb == Verb.FAILED) {
      String text = new String(bytes, UTF_8);
      throw new JobFailure(text.substring(0, STATE_LENGTH), text.substring(STATE_LENGTH));
    }
    return this;
  }

  byte[] flatten() {
    ByteBuffer buffer =
        ByteBuffer.allocate((2 + numbers.size()) * Long.BYTES + bytes.length)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putLong(verb.ordinal())
            .putLong(numbers.size());
    numbers.forEach(buffer::putLong);
    return buffer.put(bytes).array();
  }
}
