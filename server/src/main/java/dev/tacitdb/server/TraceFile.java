package dev.tacitdb.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes each line through to a file at once, so that it can be read while the server runs. */
public final class TraceFile implements Trace, Closeable {
  private final OutputStream file;

  public TraceFile(Path path) throws IOException {
    file = Files.newOutputStream(path);
  }

  @Override
  public synchronized void record(String line) {
    try {
      file.write((line + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException("The trace cannot be written", e);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    file.close();
  }
}
