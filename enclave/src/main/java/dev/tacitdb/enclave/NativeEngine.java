package dev.tacitdb.enclave;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** The entry points that {@code jni/entry_points.cc} defines. */
final class NativeEngine {
  private static final String LIBRARY = System.mapLibraryName("tacit");

  private static boolean loaded;

  private NativeEngine() {}

  static synchronized void load() throws IOException {
    if (loaded) {
      return;
    }
    // Only this user can enter the directory, so nobody can swap the library before it is loaded.
    Path directory = Files.createTempDirectory("tacit");
    Path copy = directory.resolve(LIBRARY);
    try (InputStream library = NativeEngine.class.getResourceAsStream(LIBRARY)) {
      if (library == null) {
        throw new IOException(LIBRARY + " is not on the class path. Run ./tacit build.");
      }
      Files.copy(library, copy);
      System.load(copy.toString());
      loaded = true;
    } catch (UnsatisfiedLinkError e) {
      throw new IOException("Cannot load the engine's library: " + e.getMessage(), e);
    } finally {
      Files.deleteIfExists(copy);
      Files.delete(directory);
    }
  }

  /** A negative {@code isa} chooses the best that the processor has. */
  static native long start(HostCalls host, long memoryBytes, int isa) throws IOException;

  static native void lendThread(long engine);

  static native void openSession(long engine, long session);

  static native boolean receive(long engine, long session, ByteBuffer records, int from, int bytes);

  static native void cancel(long engine, long session);

  static native void closeSession(long engine, long session);

  static native void stop(long engine);

  static native void destroy(long engine);
}
