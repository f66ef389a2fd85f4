package dev.tacitdb.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacitdb.benchmarks.HeadlineChart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds what the manual points at to the files that there are. */
class ManualLinksTest {
  private static final Pattern SOURCE_FILE = Pattern.compile("[\\w/-]*[a-z]\\.(java|cc|h|edl)");
  private static final Pattern SUITE =
      Pattern.compile("(?<=^TEST\\(|^TEST_[FP]\\()\\w+", Pattern.MULTILINE);

  /** Every file and folder of the checkout, from its root and with a slash in front. */
  private static final List<String> paths = new ArrayList<>();

  private static final List<String> engineSuites = new ArrayList<>();

  @BeforeAll
  static void listTheCheckout() throws IOException {
    list(Page.ROOT);
    for (String path : paths) {
      if (path.startsWith("/enclave/test/") && path.endsWith(".cc")) {
        String source = Files.readString(Page.ROOT.resolve(path.substring(1)));
        SUITE.matcher(source).results().map(MatchResult::group).forEach(engineSuites::add);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("dev.tacitdb.manual.Page#all")
  void everyLinkPathAndTestExists(Page page) throws IOException {
    assertThat(missingFrom(page)).as(page.toString()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[a](nowhere.md)",
        "[a](sql.md#nowhere)",
        "![a](nowhere.svg)",
        "[`Nowhere`](../enclave/src/platform/host.h)",
        "`enclave/src/nowhere`",
        "`platform/nowhere.h`",
        "`NowhereTest`",
        "`nowhere_test`"
      })
  void aWrongOneIsCaught(String markdown) throws IOException {
    assertThat(missingFrom(Page.madeUp(markdown))).hasSize(1);
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    List<Page> pages = Page.all();
    assertThat(pages.get(0).find(Link.class).map(Link::getDestination))
        .containsAll(pages.stream().skip(1).map(Page::toString).toList());
  }

  @Test
  void theChartHasTheFiguresOfItsPage() throws IOException {
    String page = Files.readString(Page.ROOT.resolve("docs/performance.md"));
    assertThat(Page.ROOT.resolve("docs/tpch.svg"))
        .as("Draw it again, as docs/contributing.md says")
        .hasContent(HeadlineChart.draw(page));
  }

  private static List<String> missingFrom(Page page) throws IOException {
    var missing = new ArrayList<String>();
    for (Link link : page.find(Link.class).toList()) {
      String name = link.getFirstChild() instanceof Code code ? code.getLiteral() : "";
      if (!link.getDestination().startsWith("https://") && !leads(page, link, name)) {
        missing.add(link.getDestination() + " " + name);
      }
    }
    page.find(Image.class)
        .map(Image::getDestination)
        .filter(image -> !Files.exists(page.file().resolveSibling(image)))
        .forEach(missing::add);
    page.find(Code.class).map(Code::getLiteral).filter(text -> !exists(text)).forEach(missing::add);
    return missing;
  }

  private static boolean leads(Page page, Link link, String name) throws IOException {
    String[] parts = link.getDestination().split("#", 2);
    Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
    if (!Files.exists(target)) {
      return false;
    }
    if (parts.length == 2) {
      return Page.read(target).anchors().contains(parts[1]);
    }
    if (!target.toString().matches(".*\\.(java|cc|h)") || target.endsWith(name)) {
      return true;
    }
    List<String> words = Arrays.asList(Files.readString(target).split("\\W+"));
    return words.containsAll(Arrays.asList(name.split("\\W+"))) || name.isEmpty();
  }

  /** True also of a text that is neither a source path nor a test's name. */
  private static boolean exists(String text) {
    if (text.matches("[A-Z]\\w+Test")) {
      return engineSuites.contains(text) || endsAPath(text + ".java");
    }
    if (text.matches("[a-z]+_test")) {
      return paths.contains("/enclave/test/" + text.replace("_test", ""));
    }
    String path = text.replaceFirst("/$", "");
    boolean fromRoot =
        text.matches("[\\w.-]+/[\\w./-]*") && paths.contains("/" + text.split("/", 2)[0]);
    if (fromRoot) {
      return text.contains("/target") || paths.contains("/" + path);
    }
    return !SOURCE_FILE.matcher(text).matches() || endsAPath(text);
  }

  private static boolean endsAPath(String end) {
    return paths.stream().anyMatch(path -> path.endsWith("/" + end));
  }

  private static void list(Path folder) throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      for (Path child : children.toList()) {
        if (!Set.of("target", ".git").contains(child.getFileName().toString())) {
          paths.add("/" + Page.ROOT.relativize(child));
          if (Files.isDirectory(child)) {
            list(child);
          }
        }
      }
    }
  }
}
