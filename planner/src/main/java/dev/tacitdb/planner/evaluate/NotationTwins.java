package dev.tacitdb.planner.evaluate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.pattern.FormatString;
import dev.tacitdb.planner.pattern.NumberReader;
import dev.tacitdb.planner.pattern.NumberWriter;
import dev.tacitdb.planner.pattern.Quoting;
import dev.tacitdb.planner.pattern.SimilarPattern;
import dev.tacitdb.planner.value.LikePattern;
import dev.tacitdb.protocol.Bytes;
import dev.tacitdb.protocol.SqlType;
import dev.tacitdb.protocol.plan.Operator;
import java.math.BigDecimal;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that write a value in another notation, or read one. */
final class NotationTwins {
  private static final int REAL_DIGITS = 6;
  private static final int DOUBLE_DIGITS = 15;

  private NotationTwins() {}

  static @Nullable Twin of(Operator operator) {
    return switch (operator) {
      case LIKE_ESCAPE -> o -> LikePattern.withBackslash(o.text(0), o.text(1));
      case SIMILAR_TO_ESCAPE ->
          o -> SimilarPattern.toRegex(o.text(0), o.size() == 1 ? "\\" : o.text(1));
      case FORMAT -> Twin.lazy(NotationTwins::format);
      case QUOTE_IDENT -> o -> Quoting.name(o.text(0));
      case QUOTE_LITERAL -> o -> Quoting.literal(o.text(0));
      case QUOTE_NULLABLE -> Twin.lazy(o -> Quoting.literal((String) o.nullable(0)));
      case TO_HEX -> NotationTwins::toHex;
      case NUMERIC_TO_CHAR -> NotationTwins::toChar;
      case TO_NUMBER -> o -> NumberReader.read(o.text(0), o.text(1));
      case MD5 -> o -> digest("MD5", o.value(0)).hex();
      case SHA224, SHA256, SHA384, SHA512 ->
          o -> digest(operator.name().replace("SHA", "SHA-"), o.value(0));
      default -> null;
    };
  }

  private static @Nullable String format(Operands operands) {
    List<@Nullable String> texts = TextTwins.paddedTexts(operands);
    String format = texts.get(0);
    return format == null ? null : FormatString.apply(format, texts.subList(1, texts.size()));
  }

  private static String toHex(Operands operands) {
    return operands.type(0).equals(SqlType.BIGINT)
        ? Long.toHexString(operands.integer(0))
        : Integer.toHexString((int) operands.integer(0));
  }

  private static String toChar(Operands operands) {
    if (operands.type(0).kind().isExact()) {
      return NumberWriter.exact(operands.exact(0), operands.text(1));
    }
    if (!Double.isFinite(operands.floating(0))) {
      throw Refusal.unsupported("to_char of NaN or an infinity");
    }
    int digits = operands.type(0).equals(SqlType.REAL) ? REAL_DIGITS : DOUBLE_DIGITS;
    return NumberWriter.floating(new BigDecimal(operands.floating(0)), digits, operands.text(1));
  }

  private static Bytes digest(String algorithm, Object value) {
    byte[] bytes = value instanceof String text ? text.getBytes(UTF_8) : ((Bytes) value).toArray();
    try {
      return Bytes.of(MessageDigest.getInstance(algorithm).digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw Refusal.unsupported(algorithm + " in this JVM");
    }
  }
}
