package dev.tacitdb.planner.syntax;

import dev.tacitdb.protocol.SqlType;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options that were written for a sequence. What is null was not.
 *
 * @param numbers of which one is empty if it asks for the default, as NO MINVALUE and RESTART do
 * @param ownedBy a table and its column, or nothing for NONE
 * @param name that an identity column gives its sequence
 */
public record SequenceSettings(
    @Nullable SqlType type,
    Map<Option, OptionalLong> numbers,
    @Nullable Boolean cycles,
    @Nullable List<String> ownedBy,
    @Nullable String name) {
  static final SequenceSettings NONE = new SequenceSettings(null, Map.of(), null, null, null);

  /** Those that take a number. */
  public enum Option {
    START,
    INCREMENT,
    MINVALUE,
    MAXVALUE,
    CACHE,
    RESTART
  }

  public static SequenceSettings as(SqlType type) {
    return new SequenceSettings(type, Map.of(), null, null, null);
  }

  /** Up to a closing parenthesis, or the end of the statement. */
  static SequenceSettings parse(TokenReader reader) {
    var settings = new Builder(reader);
    while (!reader.atEnd() && !reader.at(")")) {
      settings.readOption();
    }
    return settings.build();
  }

  static final class Builder {
    private final TokenReader reader;
    private final Set<String> seen = new HashSet<>();
    private final Map<Option, OptionalLong> numbers = new EnumMap<>(Option.class);
    private @Nullable SqlType type;
    private @Nullable Boolean cycles;
    private @Nullable List<String> ownedBy;
    private @Nullable String name;

    Builder(TokenReader reader) {
      this.reader = reader;
    }

    SequenceSettings build() {
      return new SequenceSettings(type, numbers, cycles, ownedBy, name);
    }

    void readOption() {
      boolean negated = reader.accept("no");
      if (!seen.add(reader.peek())) {
        throw reader.expected("an option that has not been given already");
      }
      if (reader.accept("cycle")) {
        cycles = !negated;
      } else if (negated) {
        Option bound = reader.at("minvalue") ? Option.MINVALUE : Option.MAXVALUE;
        reader.expect(bound.name().toLowerCase(Locale.ROOT));
        numbers.put(bound, OptionalLong.empty());
      } else if (reader.accept("as")) {
        type = ColumnSyntax.storedType(reader);
      } else if (reader.accept("owned by")) {
        ownedBy = reader.accept("none") ? List.of() : Names.qualifiedColumn(reader);
      } else if (reader.accept("sequence name")) {
        name = Names.defined(reader);
      } else if (reader.accept("restart")) {
        boolean given = reader.accept("with") || reader.peek().matches("[-+0-9].*");
        numbers.put(
            Option.RESTART, given ? OptionalLong.of(reader.integer()) : OptionalLong.empty());
      } else {
        numbers.put(option(), OptionalLong.of(reader.integer()));
      }
    }

    private Option option() {
      if (reader.accept("start with")) {
        return Option.START;
      }
      if (reader.accept("increment by")) {
        return Option.INCREMENT;
      }
      for (Option option : Option.values()) {
        if (reader.accept(option.name().toLowerCase(Locale.ROOT))) {
          return option;
        }
      }
      throw reader.expected("an option of a sequence");
    }
  }
}
