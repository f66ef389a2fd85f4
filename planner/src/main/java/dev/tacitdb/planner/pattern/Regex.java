package dev.tacitdb.planner.pattern;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.tacitdb.planner.value.Repetitions;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A compiled regular expression of PostgreSQL's. Positions are in characters, from one. */
public final class Regex {
  private final Pattern pattern;

  public Regex(String pattern, String flags) {
    this.pattern = RegexSyntax.compile(pattern, new RegexFlags(flags));
  }

  public int groups() {
    return pattern.groupCount();
  }

  /** The checkpoint runs before each search, and may throw to end them. */
  public Matches in(String text, long start, Runnable checkpoint) {
    return new Matches(pattern.matcher(text), text, start, checkpoint);
  }

  /** The matches in one text, one after another. */
  public static final class Matches {
    private final Matcher matcher;
    private final String text;
    private final Runnable checkpoint;
    private int from;

    private Matches(Matcher matcher, String text, long start, Runnable checkpoint) {
      this.matcher = matcher;
      this.text = text;
      this.checkpoint = checkpoint;
      boolean within = start - 1 <= text.codePointCount(0, text.length());
      from = within ? text.offsetByCodePoints(0, (int) start - 1) : text.length() + 1;
    }

    public boolean next() {
      checkpoint.run();
      if (from > text.length() || !matcher.find(from)) {
        return false;
      }
      from = matcher.end();
      if (matcher.start() == from) {
        from += from < text.length() ? Character.charCount(text.codePointAt(from)) : 1;
      }
      return true;
    }

    /** Moves on by so many matches, if there are that many. */
    public boolean advance(long count) {
      long left = count;
      while (left > 0 && next()) {
        left--;
      }
      return left == 0;
    }

    /** Null if there is no such group, or it took no part. Group zero is the whole match. */
    public @Nullable String group(long group) {
      return group <= matcher.groupCount() ? matcher.group((int) group) : null;
    }

    /** Where a group starts or what follows it does, or zero. */
    public int position(int group, boolean after) {
      return group(group) == null
          ? 0
          : text.codePointCount(0, after ? matcher.end(group) : matcher.start(group)) + 1;
    }

    /** Replaces the match of this number, or all of them for zero. */
    public String replace(String replacement, long number) {
      var result = new StringBuilder();
      int copied = 0;
      for (boolean found = advance(Math.max(number, 1)); found; found = number == 0 && next()) {
        result.append(text, copied, matcher.start());
        expand(replacement, result);
        copied = matcher.end();
      }
      return result.append(text, copied, text.length()).toString();
    }

    private void expand(String replacement, StringBuilder result) {
      for (int i = 0; i < replacement.length(); i++) {
        boolean escapes = replacement.charAt(i) == '\\' && i + 1 < replacement.length();
        int group = escapes ? "&123456789".indexOf(replacement.charAt(i + 1)) : -1;
        if (group >= 0) {
          result.append(Objects.requireNonNullElse(group(group), ""));
          i++;
        } else {
          result.append(replacement.charAt(i));
          i += escapes && replacement.charAt(i + 1) == '\\' ? 1 : 0;
        }
        Repetitions.checkLength(result.length());
      }
    }
  }
}
