package dev.tacitdb.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Does what a reader would do with each block of code in the manual. */
class ManualExamplesTest {
  /** The launcher has these, and not the Java command. */
  private static final Set<String> CHECKOUT_COMMANDS = Set.of("build", "test", "bench", "release");

  private static final Path QUOTE = Page.ROOT.resolve("../shared/data/attestation/phala");

  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource("dev.tacitdb.manual.Page#all")
  void everyExampleRunsAndPrintsWhatThePageShows(Page page) throws Exception {
    follow(page);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ```~SELECT 1~```                              | neither runs nor says why not
      ```sql not-run=lazy~SELECT 1~```              | neither runs nor says why not
      <!--~```sql~SELEC 1~```~-->                   | 42601
      ```sh~echo 12~```~```text output~...~2~```    | Its output
      ```sh from=.ci/run~./tacit tset~```           | tset
      ```sh fails~true~```                          | expected: 1
      ```sh in=sdk~./tacit sign --key k -z~```      | -z
      ```text needs=sgx~jdbc:tacit://localhost?mrenclave=1~``` | no evidence
      ```java not-run=intel~connection.halt();~```  | cannot find symbol
      """)
  void aWrongExampleIsCaught(String lines, String complaint) {
    assertThatThrownBy(() -> follow(Page.madeUp(lines.replace('~', '\n'))))
        .hasMessageContaining(complaint);
  }

  private void follow(Page page) throws Exception {
    try (var terminal = new Terminal(folder)) {
      for (Example example : page.examples()) {
        switch (example.use()) {
          case SQL, JAVA, SHELL, FAILING_SHELL -> run(page, example, terminal);
          case FILE -> terminal.write(example.mark(), example.text());
          case REHEARSED -> new SgxRehearsal(folder).run(example);
          case ON_QUOTE -> runOnQuote(page, example, terminal);
          case EXCERPT -> checkExcerpt(example);
          case ELSEWHERE, NOT_RUN -> checkSyntax(example);
          case OUTPUT ->
              assertThat(example.shows(terminal.screen()))
                  .as("%s shows:%n%s%nIts output is:%n%s", page, example.text(), terminal.screen())
                  .isTrue();
        }
      }
    }
  }

  private static void run(Page page, Example example, Terminal terminal) throws Exception {
    terminal.clear();
    switch (example.language()) {
      case "java" -> terminal.runJava(example.text());
      case "sql" ->
          assertThat(terminal.runSql(example.text()))
              .as("%s: %s", page, terminal.screen())
              .isZero();
      default -> {
        List<ShellLine> lines = ShellLine.split(example.text());
        for (int i = 0; i < lines.size(); i++) {
          boolean fails = example.use() == Example.Use.FAILING_SHELL && i == lines.size() - 1;
          assertThat(terminal.run(lines.get(i)))
              .as("%s: %s%n%s", page, lines.get(i).text(), terminal.screen())
              .isEqualTo(fails ? 1 : 0);
        }
      }
    }
  }

  private void runOnQuote(Page page, Example example, Terminal terminal) throws Exception {
    checkSyntax(example);
    if (Files.isDirectory(QUOTE)) {
      Files.copy(QUOTE.resolve("sgx_quote"), folder.resolve("quote.bin"));
      Files.copy(QUOTE.resolve("sgx_quote_collateral.json"), folder.resolve("collateral.json"));
      run(page, example, terminal);
    }
  }

  private static void checkExcerpt(Example example) throws IOException {
    assertThat(Page.ROOT.resolve(example.mark()))
        .content()
        .containsSubsequence(
            example
                .text()
                .lines()
                .map(line -> line.replaceFirst(" # .*", "").strip())
                .filter(line -> !line.isEmpty())
                .toList());
  }

  private void checkSyntax(Example example) throws IOException {
    if (example.language().equals("java")) {
      JavaSnippet.compile(example.text(), folder);
    } else if (example.language().equals("sh")) {
      for (ShellLine line : ShellLine.split(example.text())) {
        List<String> arguments =
            new ShellLine(line.text().replaceFirst("^tacit ", "./tacit "))
                .words(Map.of()).stream()
                    .dropWhile(word -> !word.equals("./tacit"))
                    .skip(1)
                    .takeWhile(word -> !word.matches("[|&;<>].*"))
                    .toList();
        if (!arguments.isEmpty() && !CHECKOUT_COMMANDS.contains(arguments.get(0))) {
          Terminal.parse(arguments);
        }
      }
    }
  }
}
