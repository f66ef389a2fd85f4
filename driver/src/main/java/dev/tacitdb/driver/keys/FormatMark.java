package dev.tacitdb.driver.keys;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tacitdb.protocol.SqlState;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What begins each line of a key file or a trust file, in this format and in every later one. */
final class FormatMark {
  static final String CURRENT = "v=1 ";

  private static final Pattern ANY = Pattern.compile("(?m)^\\W{0,8}(v=(\\d{1,9}) )");

  private FormatMark() {}

  static void requireKnown(Path path, byte[] content) throws SQLException {
    Matcher mark = ANY.matcher(new String(content, US_ASCII));
    while (mark.find()) {
      if (!mark.group(1).equals(CURRENT)) {
        throw SqlState.FEATURE_NOT_SUPPORTED.exception(
            "%s is in format %s, which this driver does not know. Use a newer driver"
                .formatted(path, mark.group(2)));
      }
    }
  }
}
