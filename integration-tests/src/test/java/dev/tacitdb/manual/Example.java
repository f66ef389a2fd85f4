package dev.tacitdb.manual;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.regex.Pattern;

/** A block of code in a page. docs/contributing.md says what the words after its fence mean. */
record Example(Use use, String language, String mark, String text) {
  enum Use {
    SQL("sql"),
    JAVA("java"),
    SHELL("sh"),
    FAILING_SHELL("sh fails"),
    OUTPUT("text output"),
    FILE("\\w+ file=\\w[\\w.-]*"),
    /** It is for a server on SGX, and runs against one that is not. */
    REHEARSED("(sh|java|text) needs=sgx"),
    /** It reads a genuine quote, which the project does not hold. */
    ON_QUOTE("sh needs=quote"),
    /** .ci/examples runs it in that place, or the frameworks' test does. */
    ELSEWHERE("sh in=(checkout|download|sdk|container|host|ExamplesTest)"),
    /** It is part of a file that CI uses. */
    EXCERPT("\\w+ from=[\\w./-]+"),
    NOT_RUN("\\w+ not-run=(intel|figure)");

    private final String fence;

    Use(String fence) {
      this.fence = fence;
    }
  }

  static Example of(String fence, String text) {
    Use use =
        Arrays.stream(Use.values())
            .filter(each -> fence.matches(each.fence))
            .findFirst()
            .orElseThrow(
                () ->
                    new AssertionError(
                        "This block neither runs nor says why not. See docs/contributing.md:\n```%s\n%s"
                            .formatted(fence, text)));
    return new Example(use, fence.replaceFirst(" .*", ""), fence.replaceFirst(".*=", ""), text);
  }

  /** Whether this block shows that output, apart from spaces at the ends of lines. */
  boolean shows(String output) {
    String pattern = text.lines().map(Example::patternOf).collect(joining());
    String lines = output.strip().isEmpty() ? "" : output.stripTrailing() + "\n";
    return lines.replaceAll("(?m) +$", "").matches(pattern);
  }

  private static String patternOf(String line) {
    if (line.strip().equals("...")) {
      return "(?s:.*?)(?m:^|\\z)";
    }
    return Arrays.stream(line.split("…", -1)).map(Pattern::quote).collect(joining(".*")) + "\n";
  }
}
