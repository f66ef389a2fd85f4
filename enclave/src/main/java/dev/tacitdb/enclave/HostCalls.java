package dev.tacitdb.enclave;

import dev.tacitdb.enclave.Host.FileId;
import dev.tacitdb.enclave.Host.FileKind;
import dev.tacitdb.enclave.Host.Reason;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.stream.LongStream;

/** A {@link Host} in plain numbers and buffers, for {@code jni/java_host.cc} to call. */
@SuppressWarnings("EnumOrdinal") // The enums mirror those of platform/host.h, in order.
final class HostCalls {
  private final Host host;

  HostCalls(Host host) {
    this.host = host;
  }

  void read(int kind, long number, long offset, ByteBuffer into) throws IOException {
    try {
      host.read(file(kind, number), offset, into);
    } catch (NoSuchFileException e) {
      throw (IOException) new EOFException(e.getFile() + " is missing").initCause(e);
    }
  }

  void write(int kind, long number, long offset, ByteBuffer from) throws IOException {
    host.write(file(kind, number), offset, from);
  }

  void sync(int kind, long number) throws IOException {
    host.sync(file(kind, number));
  }

  void remove(int kind, long number) throws IOException {
    host.remove(file(kind, number));
  }

  /** The kind, number and size of each file in turn. */
  long[] list() throws IOException {
    return host.list().stream()
        .flatMapToLong(
            entry -> LongStream.of(entry.id().kind().ordinal(), entry.id().number(), entry.bytes()))
        .toArray();
  }

  void send(long session, byte[] records) throws IOException {
    host.send(session, ByteBuffer.wrap(records));
  }

  byte[] askCluster(byte[] note) throws IOException {
    return host.askCluster(note);
  }

  boolean observes() {
    return host.observes();
  }

  void observe(int reason, int step, long value) {
    host.observe(Reason.values()[reason], step, value);
  }

  private static FileId file(int kind, long number) {
    return new FileId(FileKind.values()[kind], number);
  }
}
