package dev.tacitdb.planner.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.Bytes;
import dev.tacitdb.protocol.SqlState;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** BYTEA and UUID as text. */
public final class BinaryText {
  private static final Pattern UUID_DIGITS = Pattern.compile("(\\p{XDigit}{4}-?){7}\\p{XDigit}{4}");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(\\\\|[0-3][0-7]{2})?");
  private static final Pattern NEEDS_ESCAPE = Pattern.compile("[\\x00\\x80-\\xff\\\\]");
  private static final int BASE64_LINE = 76;

  private BinaryText() {}

  public static String encode(Bytes bytes, String format) {
    return switch (format.toLowerCase(Locale.ROOT)) {
      case "hex" -> bytes.hex();
      case "base64" -> base64(bytes);
      case "escape" ->
          NEEDS_ESCAPE
              .matcher(new String(bytes.toArray(), ISO_8859_1))
              .replaceAll(match -> Matcher.quoteReplacement(escaped(match.group().charAt(0))));
      default -> throw unknown(format);
    };
  }

  public static Bytes decode(String text, String format) {
    try {
      return Bytes.of(
          switch (format.toLowerCase(Locale.ROOT)) {
            case "hex" -> HexFormat.of().parseHex(text.replaceAll("\\s", ""));
            case "base64" -> Base64.getDecoder().decode(text.replaceAll("\\s", ""));
            case "escape" -> unescaped(text);
            default -> throw unknown(format);
          });
    } catch (IllegalArgumentException e) {
      throw new Refusal(SqlState.INVALID_PARAMETER_VALUE, "The text is not valid " + format);
    }
  }

  public static Bytes toUtf8(String text) {
    return Bytes.of(text.getBytes(UTF_8));
  }

  public static String fromUtf8(Bytes bytes) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.toArray())).toString();
    } catch (CharacterCodingException e) {
      throw new Refusal(SqlState.CHARACTER_NOT_IN_REPERTOIRE, "The bytes are not UTF-8");
    }
  }

  static Bytes bytes(String text) {
    return text.startsWith("\\x") ? decode(text.substring(2), "hex") : decode(text, "escape");
  }

  static UUID uuid(String text) {
    boolean braced = text.startsWith("{") && text.endsWith("}");
    String digits = braced ? text.substring(1, text.length() - 1) : text;
    if (!UUID_DIGITS.matcher(digits).matches()) {
      throw TextInput.invalid("UUID", text);
    }
    String hex = digits.replace("-", "");
    return new UUID(
        HexFormat.fromHexDigitsToLong(hex, 0, 16), HexFormat.fromHexDigitsToLong(hex, 16, 32));
  }

  /** PostgreSQL ends every full line, the last one too. */
  private static String base64(Bytes bytes) {
    String lines =
        Base64.getMimeEncoder(BASE64_LINE, new byte[] {'\n'}).encodeToString(bytes.toArray());
    boolean full = bytes.length() > 0 && bytes.length() % (BASE64_LINE / 4 * 3) == 0;
    return full ? lines + "\n" : lines;
  }

  private static String escaped(char value) {
    return value == '\\' ? "\\\\" : "\\%03o".formatted((int) value);
  }

  private static byte[] unescaped(String text) {
    return ESCAPE
        .matcher(new String(text.getBytes(UTF_8), ISO_8859_1))
        .replaceAll(
            match -> {
              String code = match.group(1);
              if (code == null) {
                throw TextInput.invalid("BYTEA", text);
              }
              return Matcher.quoteReplacement(
                  code.equals("\\") ? code : Character.toString(Integer.parseInt(code, 8)));
            })
        .getBytes(ISO_8859_1);
  }

  private static Refusal unknown(String format) {
    return new Refusal(
        SqlState.INVALID_PARAMETER_VALUE,
        "There is no encoding \"" + format + "\". Use hex, base64 or escape");
  }
}
