package dev.tacitdb.cli.files;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * A folder for work that gets its real name only once it is whole. Closing deletes what is left.
 */
public record Draft(Path folder) implements Closeable {
  /** Ctrl-C skips {@link #close}, and the work may be plain text. */
  public Draft(Path folder) {
    this.folder = folder;
    folder.toFile().deleteOnExit();
    work().toFile().deleteOnExit();
  }

  /** On the same file system as the target. */
  public static Draft beside(Path target) throws IOException {
    Path parent = target.toAbsolutePath().getParent();
    if (parent == null || !Files.isDirectory(parent)) {
      throw new IOException("There is no folder to hold " + target + ". Make it first");
    }
    if (!Files.isWritable(parent)) {
      throw new IOException(
          "You have no permission to write in %s, where %s is made. Name another place"
              .formatted(parent, target.getFileName()));
    }
    return new Draft(Files.createTempDirectory(parent, target.getFileName() + ".partial-"));
  }

  public static Draft temporary() throws IOException {
    return new Draft(Files.createTempDirectory("tacit-"));
  }

  public Path work() {
    return folder.resolve("incomplete");
  }

  /**
   * A folder may take the place and the permissions of an empty one. Nothing else is ever replaced.
   */
  public void publishAs(Path target) throws IOException {
    if (Files.isDirectory(work())) {
      if (Files.isDirectory(target)) {
        Files.setPosixFilePermissions(work(), Files.getPosixFilePermissions(target));
      }
      replace(target);
    } else {
      move(target);
    }
  }

  public void replace(Path target) throws IOException {
    move(target, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Without the first sync, a crash could leave the name on a file that is not whole. */
  private void move(Path target, CopyOption... options) throws IOException {
    sync(work());
    Files.move(work(), target, options);
    sync(folder.resolve(".."));
  }

  private static void sync(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      channel.force(true);
    }
  }

  @Override
  public void close() throws IOException {
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
