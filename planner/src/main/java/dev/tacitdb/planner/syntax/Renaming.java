package dev.tacitdb.planner.syntax;

import java.util.Set;
import java.util.function.BiPredicate;

/** Keeps the stored text of a check or a default in step with the names that it uses. */
public final class Renaming {
  /** A word after one of these is a type or a unit. */
  private static final Set<String> BEFORE_TYPES = Words.of(":: as '");

  /** A word before one of these is a function, a type or a table. */
  private static final Set<String> AFTER_OTHERS = Words.of("( ' .");

  private Renaming() {}

  public static String column(String text, String name, String newName) {
    return replaced(
        text,
        (tokens, at) ->
            isName(tokens, at, name)
                && !BEFORE_TYPES.contains(tokens.word(at - 1))
                && !AFTER_OTHERS.contains(tokens.word(at + 1))
                && !tokens.word(at - 2).equals("extract"),
        Names.quoted(newName));
  }

  public static String table(String text, String name, String newName) {
    return replaced(
        text,
        (tokens, at) -> isName(tokens, at, name) && tokens.word(at + 1).equals("."),
        Names.quoted(newName));
  }

  public static String sequence(String text, String name, String newName) {
    return replaced(
        text,
        (tokens, at) ->
            tokens.word(at).equals("'")
                && tokens.word(at - 2).equals("nextval")
                && Names.inString(new TokenReader(tokens.from(at)).string()).equals(name),
        Names.literal(Names.quoted(newName)));
  }

  private static boolean isName(Tokens tokens, int at, String name) {
    return tokens.get(at).image.equals('"' + name.replace("\"", "\"\"") + '"')
        || (tokens.word(at).equals(name) && Keywords.isName(tokens, at));
  }

  private static String replaced(
      String text, BiPredicate<Tokens, Integer> isOld, String replacement) {
    var tokens = new Tokens(text);
    boolean[] old = new boolean[tokens.size() - 1];
    for (int at = 0; at < old.length; at++) {
      old[at] = isOld.test(tokens, at);
    }
    for (int at = 0; at < old.length; at++) {
      if (old[at]) {
        tokens.get(at).image = replacement;
      }
    }
    return new TokenReader(tokens).text(old.length);
  }
}
