package dev.tacitdb.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/** The README, or a page in docs. */
record Page(Path file, Node document) {
  static final Path ROOT = Path.of(System.getProperty("tacit.root")).toAbsolutePath().normalize();

  private static final Parser MARKDOWN = Parser.builder().build();

  static List<Page> all() throws IOException {
    var pages = new ArrayList<>(List.of(read(ROOT.resolve("README.md"))));
    try (Stream<Path> files = Files.walk(ROOT.resolve("docs"))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".md")).sorted().toList()) {
        pages.add(read(file));
      }
    }
    return pages;
  }

  static Page read(Path file) throws IOException {
    return new Page(file, MARKDOWN.parse(Files.readString(file)));
  }

  /** A page that is not in the manual, to show that a check can fail. */
  static Page madeUp(String markdown) {
    return new Page(ROOT.resolve("docs/made-up.md"), MARKDOWN.parse(markdown));
  }

  <T extends Node> Stream<T> find(Class<T> type) {
    return descendants(document).filter(type::isInstance).map(type::cast);
  }

  /** In order, with those that an HTML comment hides from the reader. */
  List<Example> examples() {
    return examplesIn(document).toList();
  }

  /** As GitHub makes them from the headings. */
  List<String> anchors() {
    TextContentRenderer plain = TextContentRenderer.builder().build();
    return find(Heading.class)
        .map(heading -> plain.render(heading).strip().toLowerCase(Locale.ROOT))
        .map(title -> title.replaceAll("[^\\p{L}\\p{N}_ -]", "").replace(' ', '-'))
        .toList();
  }

  @Override
  public String toString() {
    return ROOT.relativize(file).toString();
  }

  private static Stream<Example> examplesIn(Node parent) {
    return descendants(parent).flatMap(Page::examplesAt);
  }

  private static Stream<Example> examplesAt(Node node) {
    if (node instanceof FencedCodeBlock block) {
      return Stream.of(Example.of(block.getInfo(), block.getLiteral()));
    }
    if (node instanceof IndentedCodeBlock block) {
      return Stream.of(Example.of("", block.getLiteral()));
    }
    if (node instanceof HtmlBlock html && html.getLiteral().startsWith("<!--")) {
      return examplesIn(MARKDOWN.parse(html.getLiteral().substring("<!--".length())));
    }
    return Stream.empty();
  }

  private static Stream<Node> descendants(Node parent) {
    return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext)
        .flatMap(child -> Stream.concat(Stream.of(child), descendants(child)));
  }
}
