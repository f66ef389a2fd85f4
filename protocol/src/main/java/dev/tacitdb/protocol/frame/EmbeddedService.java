package dev.tacitdb.protocol.frame;

import java.io.IOException;
import java.nio.file.Path;

/**
 * Runs servers inside the application's process. The driver finds it by {@link
 * java.util.ServiceLoader}, so that it needs no native code for network URLs.
 */
public interface EmbeddedService {
  /** Connects to the database in a folder, which is made if need be. */
  FrameLink connectToFolder(Path folder) throws IOException;

  /** Connects to a database that lasts as long as the process. */
  FrameLink connectToMemory(String name) throws IOException;
}
