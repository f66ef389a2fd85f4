package dev.tacitdb.server;

import dev.tacitdb.enclave.Host;
import dev.tacitdb.enclave.Host.FileEntry;
import dev.tacitdb.enclave.Host.FileId;
import dev.tacitdb.protocol.frame.Frame;
import dev.tacitdb.server.files.FileNames;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32;

/** Records each call before it passes it on. */
record TracingHost(Host host, Trace trace) implements Host {
  @Override
  public void read(FileId file, long offset, ByteBuffer into) throws IOException {
    trace.record("read " + range(file, offset, into));
    host.read(file, offset, into);
  }

  @Override
  public void write(FileId file, long offset, ByteBuffer from) throws IOException {
    trace.record("write " + range(file, offset, from));
    host.write(file, offset, from);
  }

  @Override
  public void sync(FileId file) throws IOException {
    trace.record("sync " + FileNames.of(file));
    host.sync(file);
  }

  @Override
  public void remove(FileId file) throws IOException {
    trace.record("remove " + FileNames.of(file));
    host.remove(file);
  }

  @Override
  public List<FileEntry> list() throws IOException {
    trace.record("list");
    return host.list();
  }

  @Override
  public void send(long session, ByteBuffer records) throws IOException {
    trace.record("send session=" + session + " bytes=" + records.remaining());
    host.send(session, records);
  }

  @Override
  public void observe(Reason reason, int step, long value) {
    trace.record(
        "reveal " + reason.name().toLowerCase(Locale.ROOT) + " step=" + step + " value=" + value);
    host.observe(reason, step, value);
  }

  /** The cluster records its own notes, and the workers' calls. */
  @Override
  public byte[] askCluster(byte[] note) throws IOException {
    return host.askCluster(note);
  }

  /** The line for a frame that arrives. The host can read a plan request, so its content counts. */
  static String arrival(long session, Frame frame) {
    if (frame.kind() == Frame.Kind.CANCEL) {
      return "cancel session=" + session;
    }
    String sizes = "session=" + session + " bytes=" + frame.payload().remaining();
    if (frame.kind() != Frame.Kind.PLAN) {
      return "receive " + sizes;
    }
    var checksum = new CRC32();
    checksum.update(frame.payload().duplicate());
    return "plan " + sizes + " crc=" + HexFormat.of().toHexDigits((int) checksum.getValue());
  }

  private static String range(FileId file, long offset, ByteBuffer bytes) {
    return FileNames.of(file) + " offset=" + offset + " bytes=" + bytes.remaining();
  }
}
