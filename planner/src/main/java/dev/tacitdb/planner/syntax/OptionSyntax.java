package dev.tacitdb.planner.syntax;

import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.Catalog;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.TableOptions;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Parses a list of table options into what it does to the options that a table has. */
record OptionSyntax(TokenReader reader) {
  private static final Set<String> OPTIONS = Words.of("storage capacity protection mode");

  /** PostgreSQL's options that dumps have, and that change no answer. */
  private static final String TUNING = "fillfactor|parallel_workers|autovacuum_\\w+";

  /** After WITH or SET. */
  UnaryOperator<TableOptions> settings() {
    return list(this::setting);
  }

  /** After RESET. */
  UnaryOperator<TableOptions> resets() {
    return list(OptionSyntax::reset);
  }

  /** After the WITH of an index or a key. */
  void skipIndexOptions() {
    skip(Words.of("fillfactor deduplicate_items"));
  }

  /** After the WITH of a view, whose reader's own privileges count in any case. */
  void skipViewOptions() {
    skip(Words.of("check_option security_barrier security_invoker"));
  }

  /** Reads the value of a mode. */
  boolean isPadded() {
    return choice("mode", value(), "oblivious", "padded").equals("PADDED");
  }

  private void skip(Set<String> known) {
    reader.expect("(");
    do {
      String option = reader.name();
      if (!known.contains(option)) {
        throw Refusal.unsupported("The option " + option);
      }
      if (reader.accept("=")) {
        reader.expression(Set.of());
      }
    } while (reader.accept(","));
    reader.expect(")");
  }

  private UnaryOperator<TableOptions> list(Function<String, UnaryOperator<TableOptions>> item) {
    Set<String> seen = new HashSet<>();
    reader.expect("(");
    List<UnaryOperator<TableOptions>> changes = reader.list(() -> item.apply(name(seen)));
    reader.expect(")");
    return options -> {
      TableOptions changed = options;
      for (UnaryOperator<TableOptions> change : changes) {
        changed = change.apply(changed);
      }
      return changed;
    };
  }

  private String name(Set<String> seen) {
    String option = reader.name();
    if (!OPTIONS.contains(option) && !option.matches(TUNING)) {
      throw Refusal.unsupported("The table option " + option);
    }
    if (!seen.add(option)) {
      throw invalid(option, "given twice");
    }
    return option;
  }

  private UnaryOperator<TableOptions> setting(String option) {
    reader.expect("=");
    return switch (option) {
      case "storage" -> {
        var storage = Catalog.Storage.valueOf(choice(option, value(), "auto", "linear", "indexed"));
        yield options -> options.withStorage(storage);
      }
      case "protection" -> {
        var protection =
            TableOptions.Protection.valueOf(choice(option, value(), "oblivious", "encrypted"));
        yield options -> options.withProtection(protection);
      }
      case "mode" -> {
        boolean padded = isPadded();
        yield options -> options.withRequiresPadded(padded);
      }
      case "capacity" -> {
        long capacity = capacity(value());
        yield options -> options.withCapacity(capacity);
      }
      default -> {
        reader.expression(Set.of());
        yield UnaryOperator.identity();
      }
    };
  }

  private static UnaryOperator<TableOptions> reset(String option) {
    TableOptions usual = TableOptions.DEFAULT;
    return switch (option) {
      case "storage" -> options -> options.withStorage(usual.storage());
      case "protection" -> options -> options.withProtection(usual.protection());
      case "mode" -> options -> options.withRequiresPadded(usual.requiresPadded());
      case "capacity" -> options -> options.withCapacity(usual.capacity());
      default -> UnaryOperator.identity();
    };
  }

  /** As in PostgreSQL, any value may be quoted or not. */
  private String value() {
    if (reader.at("'")) {
      return reader.string();
    }
    return reader.peek().matches("[-+.0-9].*") ? reader.expression(Set.of()) : reader.name();
  }

  /** The value in upper case, as an enum spells it. */
  private static String choice(String option, String value, String... allowed) {
    List<String> choices = List.of(allowed);
    if (!choices.contains(value.toLowerCase(Locale.ROOT))) {
      String others = String.join("', '", choices.subList(0, choices.size() - 1));
      throw invalid(
          option,
          "'%s' or '%s', not '%s'".formatted(others, choices.get(choices.size() - 1), value));
    }
    return value.toUpperCase(Locale.ROOT);
  }

  private static long capacity(String value) {
    BigInteger rows = value.matches("\\+?[0-9]{1,40}") ? new BigInteger(value) : BigInteger.ZERO;
    if (rows.signum() == 0 || rows.compareTo(BigInteger.valueOf(TableOptions.MAX_CAPACITY)) > 0) {
      throw invalid(
          "capacity",
          "a number of rows from 1 to " + TableOptions.MAX_CAPACITY + ", not '" + value + "'");
    }
    return rows.longValue();
  }

  private static Refusal invalid(String option, String what) {
    return new Refusal(SqlState.INVALID_PARAMETER_VALUE, "The option " + option + " is " + what);
  }
}
