package dev.tacitdb.enclave;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Every call that the engine makes out of itself, from any of its threads. Buffers are direct, and
 * valid only during the call.
 */
public interface Host {
  /** In the order of {@code FileKind} in {@code platform/host.h}. */
  enum FileKind {
    ROOT,
    LOG,
    SEGMENT,
    SPILL,
    /** On its way to or from a worker of a cluster. It is written in order, and never listed. */
    BLOCK
  }

  record FileId(FileKind kind, long number) {}

  record FileEntry(FileId id, long bytes) {}

  /** In the order of {@code Reason} in {@code platform/host.h}. */
  enum Reason {
    LIVE_ROWS,
    JOIN_PAIRS,
    MANY_GROUPS,
    TEXT_WIDTH,
    VACUUMED_ROWS,
    WRITE_FAILED,
    WRONG_KEY,
    WRONG_LOGIN,
    DENIED,
    INDEX_RANGE,
    ORAM_LEAF,
    STASH_OVERFLOW,
    CASCADED_ROWS,
    ENCRYPTED_ACCESS,
    DICTIONARY_ENTRIES
  }

  /** Fills the buffer. An {@link java.io.EOFException} means that the bytes are missing. */
  void read(FileId file, long offset, ByteBuffer into) throws IOException;

  /** Creates the file if need be. */
  void write(FileId file, long offset, ByteBuffer from) throws IOException;

  /** Makes the file and its name durable. */
  void sync(FileId file) throws IOException;

  /** Does nothing if there is no such file. A log's removal is durable when this returns. */
  void remove(FileId file) throws IOException;

  List<FileEntry> list() throws IOException;

  /** Sends TLS records to a session's client. It may block while the client is slow. */
  void send(long session, ByteBuffer records) throws IOException;

  /** Tells of a value that the engine made public at a step of a plan, or at -1 outside one. */
  void observe(Reason reason, int step, long value);

  /** Gives the cluster a note about a job, and returns its answer. */
  default byte[] askCluster(byte[] note) throws IOException {
    throw new IOException("This server has no cluster");
  }

  /** Whether {@link #observe} is worth calling. It is asked once. */
  default boolean observes() {
    return true;
  }
}
