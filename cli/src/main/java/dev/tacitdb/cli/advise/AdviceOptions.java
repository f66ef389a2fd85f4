package dev.tacitdb.cli.advise;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** What the designer is asked. */
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
public final class AdviceOptions {
  @Option(
      names = "--workload",
      required = true,
      paramLabel = "FILE",
      description =
          "SQL in UTF-8. A statement counts as often as it is there. A dash is standard input.")
  Path workload;

  @Option(
      names = "--space",
      required = true,
      paramLabel = "FACTOR",
      converter = Factor.class,
      description =
          "How many times their present size the tables and indexes may take, such as 1.5.")
  double space;

  @Option(
      names = "--allow",
      paramLabel = "TABLE.COLUMN=LEAK",
      converter = Allowance.Parser.class,
      description =
          "What a column may show the host: one of ED1 to ED9, or 'constants'. Either name may be *."
              + " Give it once for each. By default no column may show more than it does.")
  List<Allowance> allowances = new ArrayList<>();

  @Option(
      names = "--greedy",
      description = "For comparison: take the items by their gain for each byte, with no solver.")
  boolean greedy;

  static final class Factor implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      if (!text.matches("\\d{0,6}\\.?\\d{1,6}") || Double.parseDouble(text) == 0) {
        throw new TypeConversionException("it must be a number above zero, such as 1.5");
      }
      return Double.valueOf(text);
    }
  }
}
