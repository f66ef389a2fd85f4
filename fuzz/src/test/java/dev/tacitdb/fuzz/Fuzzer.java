package dev.tacitdb.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** What Jazzer calls. Run by itself, it lists the targets. */
public final class Fuzzer {
  private static final Pattern WORD = Pattern.compile("[A-Za-z_]{2,40}");
  private static Target target;

  private Fuzzer() {}

  public static void main(String[] arguments) {
    System.out.println(String.join(" ", Targets.NAMES));
  }

  /** Puts the target's seeds, and a dictionary of their words, in the working folder. */
  public static void fuzzerInitialize(String[] arguments) throws IOException, SQLException {
    target = Targets.named(arguments[0]);
    List<byte[]> seeds = target.seeds();
    Set<String> words = new TreeSet<>(Set.of("\"-1\"", "\"2147483647\"", "\"null\""));
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(Path.of("corpus", "seed-" + i), seeds.get(i));
      WORD.matcher(new String(seeds.get(i), ISO_8859_1))
          .results()
          .forEach(word -> words.add('"' + word.group() + '"'));
    }
    Files.write(Path.of("words"), words);
  }

  public static void fuzzerTestOneInput(byte[] input) {
    Oracle.check(target, input);
  }
}
