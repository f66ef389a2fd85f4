package dev.tacitdb.enclave;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;

/** The entry points that {@code src/jni} defines. */
final class NativeEngine {
  private static final String LIBRARY = System.mapLibraryName("tacit");

  private static boolean loaded;

  private NativeEngine() {}

  static synchronized void load() throws IOException {
    if (loaded) {
      return;
    }
    try (var folder = new PrivateFolder()) {
      System.load(Files.write(folder.resolve(LIBRARY), BuiltFiles.read(LIBRARY)).toString());
      loaded = true;
    } catch (UnsatisfiedLinkError e) {
      throw new IOException(
          "Cannot load the engine's library, whose needs docs/reference/release.md lists: "
              + e.getMessage(),
          e);
    }
  }

  /** A negative {@code isa} chooses the best that the processor has. The digest may be empty. */
  static native long start(HostCalls host, long memoryBytes, int isa, byte[] tokenDigest)
      throws IOException;

  /** Only in a build with the SDK. */
  static native long startEnclave(
      HostCalls host,
      long memoryBytes,
      int isa,
      byte[] tokenDigest,
      byte[] imagePath,
      boolean onHardware)
      throws IOException;

  static native void lendThread(long engine);

  static native void openSession(long engine, long session);

  static native boolean receive(long engine, long session, ByteBuffer records, int from, int bytes);

  static native void cancel(long engine, long session);

  static native void closeSession(long engine, long session);

  static native boolean tick(long handle, long elapsedMillis, long stallMillis);

  static native byte[] work(long engine, byte[] note);

  static native void stop(long engine);

  static native void destroy(long engine);
}
