package dev.tacitdb.cli;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads sizes such as {@code 96m} and {@code 2g}, in powers of two. */
final class MemorySize implements ITypeConverter<Long> {
  private static final long MAX_GIB = 1024;
  private static final Pattern SIZE = Pattern.compile("([1-9]\\d{0,6})([kmg])");

  @Override
  public Long convert(String text) {
    Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw new TypeConversionException("'" + text + "' is no size. Write it like 96m or 2g");
    }
    long bytes = Long.parseLong(size.group(1)) << (10 * (1 + "kmg".indexOf(size.group(2))));
    if (bytes > MAX_GIB << 30) {
      throw new TypeConversionException(
          "'" + text + "' is too large. The most is " + MAX_GIB + "g");
    }
    return bytes;
  }
}
