package dev.tacitdb.planner.settings;

import dev.tacitdb.planner.Command.ResultColumn;
import dev.tacitdb.planner.SessionCommand;
import dev.tacitdb.planner.error.Refusal;
import dev.tacitdb.protocol.SqlState;
import dev.tacitdb.protocol.SqlType;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One session's settings. They never leave the driver. As in PostgreSQL, a rollback undoes a SET.
 */
public final class Settings {
  private static final int MAX_SETTINGS = 1000;

  /**
   * What has been set at one moment, by name in lower case.
   *
   * @param lasting what remains of it after a commit
   */
  public record State(Map<String, Object> values, Map<String, Object> lasting) {}

  /** The rows that SHOW or set_config gives. */
  public record Answer(List<ResultColumn> columns, List<List<@Nullable Object>> rows) {}

  private final Map<String, Object> defaults = new HashMap<>();
  private State state = new State(Map.of(), Map.of());
  private State committed = state;

  /** Those of the state and the defaults, which every statement asks for. */
  private final Map<Setting, Object> resolved = new EnumMap<>(Setting.class);

  public Settings() {
    defaults.put(Setting.TIMEZONE.key(), ZoneSetting.of(ZoneId.systemDefault()));
  }

  /** Gives a setting the value that RESET returns to, as a connection's properties do. */
  public void setDefault(Setting setting, String text) throws SQLException {
    try {
      defaults.put(setting.key(), setting.read(text));
      resolved.clear();
    } catch (Refusal refusal) {
      throw refusal.toSqlException();
    }
  }

  public ZoneId zone() {
    return ((ZoneSetting) value(Setting.TIMEZONE)).zone();
  }

  /** Of a timeout. Zero means none. */
  public int millis(Setting timeout) {
    return ((Timeout) value(timeout)).millis();
  }

  /** As SHOW gives it. */
  public String get(String name) {
    return find(name).orElseThrow(() -> Setting.unknown(name));
  }

  public Optional<String> find(String name) {
    return Setting.named(name)
        .map(this::value)
        .or(() -> Optional.ofNullable(current(name.toLowerCase(Locale.ROOT))))
        .map(Object::toString);
  }

  public Optional<Answer> run(SessionCommand.OfSettings command) throws SQLException {
    try {
      if (command instanceof SessionCommand.Show show) {
        return Optional.of(show(show.name()));
      }
      var set = (SessionCommand.Set) command;
      set(set);
      return set.givesRows() ? Optional.of(one("set_config", get(set.name()))) : Optional.empty();
    } catch (Refusal refusal) {
      throw refusal.toSqlException();
    }
  }

  public State state() {
    return state;
  }

  public void restore(State other) {
    state = other;
    resolved.clear();
  }

  public void endTransaction(boolean commit) {
    restore(commit ? new State(state.lasting(), state.lasting()) : committed);
    committed = state;
  }

  private void set(SessionCommand.Set command) {
    String key = command.name().toLowerCase(Locale.ROOT);
    String text = command.value();
    if (key.equals(SessionCommand.ALL) && text == null) {
      restore(new State(Map.of(), Map.of()));
      return;
    }
    Setting setting = Setting.named(key).orElse(null);
    if (setting == null) {
      declare(key);
    }
    Object value = text == null || setting == null ? text : setting.read(text);
    Map<String, Object> lasting = state.lasting();
    restore(
        new State(
            with(state.values(), key, value),
            command.local() ? lasting : with(lasting, key, value)));
  }

  /** An application's own setting has a dot in its name, and is empty once it has been named. */
  private void declare(String key) {
    if (!key.contains(".")) {
      throw Setting.unknown(key);
    }
    if (defaults.size() >= MAX_SETTINGS && !defaults.containsKey(key)) {
      throw new Refusal(
          SqlState.PROGRAM_LIMIT_EXCEEDED, "A session can have at most 1,000 settings");
    }
    defaults.put(key, "");
  }

  private Answer show(String name) {
    if (!name.equals(SessionCommand.ALL)) {
      return one(Setting.named(name).map(Setting::label).orElse(name), get(name));
    }
    return new Answer(
        Stream.of("name", "setting", "description").map(Settings::column).toList(),
        Arrays.stream(Setting.values())
            .map(s -> Arrays.<@Nullable Object>asList(s.label(), value(s).toString(), ""))
            .toList());
  }

  private Object value(Setting setting) {
    Object value = resolved.get(setting);
    if (value == null) {
      value = Objects.requireNonNullElse(current(setting.key()), setting.initial());
      resolved.put(setting, value);
    }
    return value;
  }

  private @Nullable Object current(String key) {
    Object value = state.values().get(key);
    return value == null ? defaults.get(key) : value;
  }

  private static Map<String, Object> with(
      Map<String, Object> values, String key, @Nullable Object value) {
    Map<String, Object> result = new HashMap<>(values);
    result.compute(key, (unused, old) -> value);
    return result;
  }

  private static Answer one(String label, String value) {
    return new Answer(List.of(column(label)), List.of(Arrays.<@Nullable Object>asList(value)));
  }

  private static ResultColumn column(String label) {
    return new ResultColumn(label, SqlType.TEXT, true, null, null);
  }
}
