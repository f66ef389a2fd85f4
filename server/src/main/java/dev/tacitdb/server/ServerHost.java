package dev.tacitdb.server;

import dev.tacitdb.enclave.Host;
import dev.tacitdb.enclave.Host.FileEntry;
import dev.tacitdb.enclave.Host.FileId;
import dev.tacitdb.server.cluster.Cluster;
import dev.tacitdb.server.files.FileStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Answers the engine's calls from a store of files, the connected clients and any cluster. */
record ServerHost(FileStore files, Map<Long, Session> sessions, Optional<Cluster> cluster)
    implements Host {
  @Override
  public void read(FileId file, long offset, ByteBuffer into) throws IOException {
    files.read(file, offset, into);
  }

  @Override
  public void write(FileId file, long offset, ByteBuffer from) throws IOException {
    files.write(file, offset, from);
  }

  @Override
  public void sync(FileId file) throws IOException {
    files.sync(file);
  }

  @Override
  public void remove(FileId file) throws IOException {
    files.remove(file);
  }

  @Override
  public List<FileEntry> list() throws IOException {
    return files.list();
  }

  @Override
  public void send(long session, ByteBuffer records) throws IOException {
    Session receiver = sessions.get(session);
    if (receiver == null) {
      throw new ClosedChannelException();
    }
    receiver.sendRecords(records);
  }

  @Override
  public byte[] askCluster(byte[] note) throws IOException {
    return cluster.isPresent() ? cluster.get().ask(note) : Host.super.askCluster(note);
  }

  /** Only a trace has a use for reveals: plan search hears of them from the driver. */
  @Override
  public void observe(Reason reason, int step, long value) {}

  @Override
  public boolean observes() {
    return false;
  }
}
