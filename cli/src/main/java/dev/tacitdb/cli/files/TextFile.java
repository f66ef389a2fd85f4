package dev.tacitdb.cli.files;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Files of text. Bytes that are not in its encoding are an error. */
public final class TextFile {
  public static final char BYTE_ORDER_MARK = '\uFEFF';

  private TextFile() {}

  /** Whether a file's name stands for standard input or output. */
  public static boolean isStandard(Path file) {
    return file.toString().equals("-");
  }

  public static InputStream bytes(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + " is a folder");
    }
    if (isStandard(file)) {
      return System.in;
    }
    // The stream of Files cannot tell how much a pipe holds.
    return Files.exists(file) && !Files.isRegularFile(file)
        ? new FileInputStream(file.toFile())
        : Files.newInputStream(file);
  }

  /** Makes the file if there is none, and closes it to all but its owner. */
  public static Path makePrivate(Path file) throws IOException {
    var owner = PosixFilePermissions.fromString("rw-------");
    return Files.exists(file)
        ? Files.setPosixFilePermissions(file, owner)
        : Files.createFile(file, PosixFilePermissions.asFileAttribute(owner));
  }

  public static BufferedReader read(InputStream bytes, Charset encoding) throws IOException {
    var text = new BufferedReader(new InputStreamReader(bytes, encoding.newDecoder()));
    text.mark(1);
    if (text.read() != BYTE_ORDER_MARK) {
      text.reset();
    }
    return text;
  }
}
