package dev.tacitdb.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Seeds that are text, and a place for those that must be files. */
public final class Seeds {
  private Seeds() {}

  /** Of a resource in this package. */
  public static List<String> lines(String resource) throws IOException {
    return Resources.readLines(Resources.getResource(Seeds.class, resource), UTF_8);
  }

  public static List<byte[]> bytes(List<String> texts) {
    return texts.stream().map(text -> text.getBytes(UTF_8)).toList();
  }

  /** Only its owner can read it. */
  public static Path temporaryFile() throws IOException {
    Path file = Files.createTempFile("tacit-fuzz", null);
    file.toFile().deleteOnExit();
    return file;
  }
}
