package dev.tacitdb.cli.advise;

import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.Encoding;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/**
 * What the user lets some columns show the host.
 *
 * @param encoding as much as this shows. If it is empty: whether a statement's constants are those
 *     of an expression that is precomputed from them
 */
record Allowance(String table, String column, Optional<Encoding> encoding) {
  private static final String ANY = "*";
  private static final Pattern FORM =
      Pattern.compile("(?s)(?:\\*|((?:\"[^\"]*\")+|[^.]+)\\.(.+))=(\\w+)");

  static final class Parser implements ITypeConverter<Allowance> {
    @Override
    public Allowance convert(String text) {
      Matcher parts = FORM.matcher(text);
      if (!parts.matches()
          || !(parts.group(3).equalsIgnoreCase("constants")
              || Encoding.named(parts.group(3)).isPresent())) {
        throw new TypeConversionException("it must be like patient.name=ED5 or '*.*=constants'");
      }
      return new Allowance(
          Optional.ofNullable(parts.group(1)).orElse(ANY),
          Optional.ofNullable(parts.group(2)).orElse(ANY),
          Encoding.named(parts.group(3)));
    }
  }

  boolean namesAnyOf(Catalog catalog) {
    return catalog.tables().stream()
        .anyMatch(each -> each.columns().stream().anyMatch(one -> covers(each, one)));
  }

  static boolean permitsConstants(List<Allowance> all, Catalog.Table table, int ordinal) {
    return about(all, table, ordinal).anyMatch(allowance -> allowance.encoding.isEmpty());
  }

  /** A column may go on showing what its present encoding does. */
  static boolean permits(List<Allowance> all, Catalog.Table table, int ordinal, Encoding wanted) {
    return Stream.concat(
            about(all, table, ordinal).flatMap(allowance -> allowance.encoding.stream()),
            table.encodingAt(ordinal).stream())
        .anyMatch(wanted::hidesAllOf);
  }

  private static Stream<Allowance> about(List<Allowance> all, Catalog.Table table, int ordinal) {
    return all.stream().filter(allowance -> allowance.covers(table, table.columns().get(ordinal)));
  }

  private boolean covers(Catalog.Table stored, Catalog.Column one) {
    return names(table, stored.name()) && names(column, one.name());
  }

  /** As in SQL, only a name in double quotes keeps its capitals. */
  private static boolean names(String given, String name) {
    return given.equals(ANY)
        || given.equals('"' + name.replace("\"", "\"\"") + '"')
        || given.toLowerCase(Locale.ROOT).equals(name);
  }
}
