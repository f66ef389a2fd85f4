package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.planner.syntax.generated.Grammar;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Reads the name of a type, for the grammar and for definitions alike.
 *
 * @param next gives the next token in lower case
 * @param accept takes the next tokens if they are these words
 */
public record TypeSyntax(Supplier<String> next, Predicate<String> accept) {
  private static final List<String> UNITS = SqlType.INTERVAL_FIELDS;

  public static TypeSyntax of(Grammar grammar) {
    IntFunction<String> ahead = count -> grammar.getToken(count).image.toLowerCase(Locale.ROOT);
    return new TypeSyntax(
        () -> ahead.apply(1),
        phrase -> {
          List<String> words = List.of(phrase.split(" "));
          boolean found =
              IntStream.range(0, words.size())
                  .allMatch(i -> ahead.apply(i + 1).equals(words.get(i)));
          if (found) {
            words.forEach(word -> grammar.getNextToken());
          }
          return found;
        });
  }

  static TypeName read(TokenReader reader) {
    TypeName type = new TypeSyntax(reader::peek, reader::accept).after(reader.name());
    if (reader.at("[") || reader.at("array")) {
      throw Refusal.unsupported("An array");
    }
    return type;
  }

  /** Whether the rest of a type's name, if any, and then a string follow a word. */
  static boolean beginsLiteral(Tokens tokens, int position) {
    int next = position + (tokens.word(position + 1).matches("precision|varying") ? 2 : 1);
    if (tokens.word(next).equals("(") && tokens.word(next + 1).matches("\\d+")) {
      next += tokens.word(next + 2).equals(",") ? 5 : 3;
      if (!tokens.word(next - 1).equals(")")) {
        return false;
      }
    }
    next += tokens.word(next).startsWith("with") && isTimeZone(tokens, next + 1) ? 3 : 0;
    return tokens.word(next).equals("'");
  }

  static boolean isTimeZone(Tokens tokens, int position) {
    return tokens.word(position).equals("time") && tokens.word(position + 1).equals("zone");
  }

  /** The type whose first word has been read. */
  public TypeName after(String first) {
    String name = first.toLowerCase(Locale.ROOT);
    if (accept.test(".")) {
      name = (name.equals("pg_catalog") ? "" : name + ".") + take();
    }
    if (next.get().equals(name.equals("double") ? "precision" : "varying")) {
      name += " " + take();
    }
    List<Integer> modifiers = modifiers();
    if (name.equals("time") || name.equals("timestamp")) {
      name += !accept.test("without time zone") && accept.test("with time zone") ? "tz" : "";
    }
    return withFields(new TypeName(name, modifiers));
  }

  /** Only an interval has any, and only the last of them counts. */
  public TypeName withFields(TypeName type) {
    if (!type.isInterval() || !UNITS.contains(next.get())) {
      return type;
    }
    String first = take();
    String last = accept.test("to") ? take() : first;
    if (!UNITS.contains(last) || UNITS.indexOf(last) > UNITS.indexOf(first)) {
      throw new Refusal(SqlState.SYNTAX_ERROR, "An interval cannot go from " + first + " to that");
    }
    if (first.equals("minute") && last.equals("second")) {
      throw Refusal.unsupported("INTERVAL MINUTE TO SECOND");
    }
    return new TypeName("interval " + last, last.equals("second") ? modifiers() : List.of());
  }

  private List<Integer> modifiers() {
    List<Integer> modifiers = new ArrayList<>();
    if (!accept.test("(")) {
      return modifiers;
    }
    do {
      boolean negative = accept.test("-");
      if (!next.get().matches("\\d{1,30}")) {
        throw new Refusal(SqlState.SYNTAX_ERROR, "Syntax error: a type's size must be a number");
      }
      modifiers.add(new BigInteger(take()).min(BigInteger.valueOf(Integer.MAX_VALUE)).intValue());
      if (negative || modifiers.size() > 2) {
        throw new Refusal(SqlState.INVALID_PARAMETER_VALUE, "No type has such a size");
      }
    } while (accept.test(","));
    if (!accept.test(")")) {
      throw new Refusal(SqlState.SYNTAX_ERROR, "Syntax error: expected ) after a type's size");
    }
    return modifiers;
  }

  private String take() {
    String word = next.get();
    return accept.test(word) ? word : "";
  }
}
