package dev.tacitdb.planner.shape;

import dev.tacitdb.planner.value.Conversion;
import dev.tacitdb.planner.value.LikePattern;
import dev.tacitdb.planner.value.TypedNull;
import dev.tacitdb.protocol.SqlType;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where one of a statement's secret values comes from. */
public sealed interface Secret {
  @Nullable Object value(List<@Nullable Object> arguments);

  /** Whether it can differ between the entries of a batch. */
  default boolean readsArguments() {
    return false;
  }

  /** The time and the zone that give its text a meaning as a date, given the session's. */
  default ZonedDateTime clock(ZonedDateTime session) {
    return session;
  }

  /**
   * Written in the statement.
   *
   * @param written when, if it is part of a view, a check or a default
   */
  record Literal(@Nullable Object value, @Nullable ZonedDateTime written) implements Secret {
    Literal(@Nullable Object value) {
      this(value, null);
    }

    @Override
    public ZonedDateTime clock(ZonedDateTime session) {
      return written == null ? session : written;
    }

    @Override
    public @Nullable Object value(List<@Nullable Object> arguments) {
      return value;
    }
  }

  /** The name of the connection's user. */
  record User(String name) implements Secret {
    @Override
    public Object value(List<@Nullable Object> arguments) {
      return name;
    }
  }

  /** The session's time and zone. Its value is the environment, to be read at each run. */
  record Clock(Environment environment) implements Secret {
    @Override
    public Object value(List<@Nullable Object> arguments) {
      return environment;
    }
  }

  /** Read from the session at each run, and so of no use to a check or a default. */
  record Setting(Function<List<@Nullable Object>, @Nullable Object> read, boolean readsArguments)
      implements Secret {
    @Override
    public @Nullable Object value(List<@Nullable Object> arguments) {
      return read.apply(arguments);
    }
  }

  /** Computed by the driver from other secrets. NULL if any of them is. */
  record Derived(List<Secret> sources, Function<List<Object>, @Nullable Object> rule)
      implements Secret {
    @Override
    public @Nullable Object value(List<@Nullable Object> arguments) {
      List<Object> values = new ArrayList<>();
      for (Secret source : sources) {
        Object value = source.value(arguments);
        if (value == null) {
          return null;
        }
        values.add(value);
      }
      return rule.apply(values);
    }

    @Override
    public boolean readsArguments() {
      return sources.stream().anyMatch(Secret::readsArguments);
    }
  }

  /** Passed for a question mark. */
  record Argument(int index) implements Secret {
    @Override
    public @Nullable Object value(List<@Nullable Object> arguments) {
      Object argument = arguments.get(index);
      return argument instanceof TypedNull ? null : argument;
    }

    @Override
    public boolean readsArguments() {
      return true;
    }
  }

  /** A cast that the driver does, so that a VALUES list stays plain data or a unit secret. */
  record Converted(Secret source, SqlType type, Environment environment) implements Secret {
    @Override
    public @Nullable Object value(List<@Nullable Object> arguments) {
      Object value = source.value(arguments);
      return value == null ? null : Conversion.cast(type, value, source.clock(environment.now()));
    }

    @Override
    public boolean readsArguments() {
      return source.readsArguments();
    }
  }

  /** The pattern of LIKE ... ESCAPE, in the engine's form. */
  record Escaped(Secret pattern, Secret escape) implements Secret {
    @Override
    public @Nullable Object value(List<@Nullable Object> arguments) {
      Object text = pattern.value(arguments);
      Object mark = escape.value(arguments);
      if (text instanceof String string && mark != null) {
        return LikePattern.withBackslash(string, mark.toString());
      }
      return mark == null ? null : text;
    }

    @Override
    public boolean readsArguments() {
      return pattern.readsArguments() || escape.readsArguments();
    }
  }
}
