package dev.tacitdb.planner.pattern;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.pattern.NumberPicture.Item;
import dev.tacitdb.protocol.SqlState;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's to_number, which skips whatever does not fit its place in the picture. */
public final class NumberReader {
  private static final int MAX_DIGITS = 1000;

  private final NumberPicture picture;
  private final RegexReader in;
  private final StringBuilder digits = new StringBuilder();
  private boolean negative;
  private boolean pastPoint;
  private int placesLeft;

  private NumberReader(NumberPicture picture, String text) {
    this.picture = picture;
    this.in = new RegexReader(text);
    this.placesLeft = picture.digits(true).length();
  }

  public static @Nullable BigDecimal read(String text, String picture) {
    return picture.isEmpty() ? null : new NumberReader(NumberPicture.of(picture), text).read();
  }

  private BigDecimal read() {
    for (Item item : picture.items()) {
      if (!in.atEnd()) {
        read(item);
      }
    }
    if (digits.length() == (pastPoint ? 1 : 0) || digits.length() > MAX_DIGITS) {
      throw new Refusal(
          SqlState.INVALID_TEXT_REPRESENTATION,
          "to_number finds no number where its picture has one");
    }
    return new BigDecimal((negative ? "-" : "") + digits);
  }

  private void read(Item item) {
    switch (item.key()) {
      case "9", "0", "." -> readPlace();
      case "," -> in.accept(",");
      case "L" -> skipMark();
      case "TH" -> {
        skipMark();
        skipMark();
      }
      case "MI", "SG", "PL" -> {
        if (!item.key().equals("PL") && in.accept("-")) {
          negative = true;
        } else if (item.key().equals("MI") || !in.accept("+")) {
          skipMark();
        }
      }
      case "" -> item.text().codePoints().forEach(unused -> skip());
      default -> {}
    }
  }

  private void readPlace() {
    in.accept(" ");
    if (digits.isEmpty() && !in.accept("+")) {
      negative |= in.accept("-") || (picture.has("PR") && in.accept("<"));
    }
    if (in.atDigit(10)) {
      int digit = in.next();
      if (!pastPoint || placesLeft-- > 0) {
        digits.appendCodePoint(digit);
      }
      negative |= picture.has("S") && in.at("-");
    } else if (picture.has(".") && !pastPoint && in.accept(".")) {
      digits.append('.');
      pastPoint = true;
    } else {
      negative |= picture.has("MI") && in.at("-");
      skip();
    }
  }

  private void skipMark() {
    if ("0123456789.,+-".indexOf(in.peek(0)) < 0) {
      skip();
    }
  }

  private void skip() {
    if (!in.atEnd()) {
      in.next();
    }
  }
}
