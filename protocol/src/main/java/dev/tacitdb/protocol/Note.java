package dev.tacitdb.protocol;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What drivers keep about a table, a view, a sequence or the schema. The engine stores it sealed,
 * and never reads it. Its JSON, with that of the records in it, is a stored format: see
 * docs/reference/release.md.
 *
 * @param texts by topic, and then by the name of the part that each is about
 */
public record Note(
    Map<Topic, Map<String, String>> texts, @JsonSetter(nulls = Nulls.SET) @Nullable View view) {
  public static final Note EMPTY = new Note(Map.of(), null);

  /** The id of the note about the schema. */
  public static final int OF_SCHEMA = 0;

  /** The part of a text that is about the whole thing. */
  public static final String ITSELF = "";

  /** What a text is. */
  public enum Topic {
    COMMENT,
    COLUMN_COMMENT,
    INDEX_COMMENT,
    CONSTRAINT_COMMENT,
    /** A check's condition. */
    CONDITION,
    /** When a check was written, and in which zone. */
    CHECK_WRITTEN,
    /** The same of a column's default. */
    DEFAULT_WRITTEN,
    /** The column with which a sequence is dropped. */
    OWNING_COLUMN,
    /** A sequence's kind of integer, unless that is BIGINT. */
    SEQUENCE_TYPE
  }

  public Optional<String> text(Topic topic, String part) {
    return Optional.ofNullable(texts.getOrDefault(topic, Map.of()).get(part));
  }

  public Optional<String> text(Topic topic) {
    return text(topic, ITSELF);
  }

  /** Null takes the text away. */
  public Note with(Topic topic, String part, @Nullable String text) {
    return changed(topic, parts -> parts.compute(part, (key, old) -> text));
  }

  public Note renamed(Topic topic, String part, String newName) {
    return with(topic, part, null).with(topic, newName, text(topic, part).orElse(null));
  }

  public Note keeping(Topic topic, Predicate<String> exists) {
    return changed(topic, parts -> parts.keySet().removeIf(exists.negate()));
  }

  public Note withView(View newView) {
    return new Note(texts, newView);
  }

  private Note changed(Topic topic, Consumer<Map<String, String>> change) {
    Map<String, String> parts = new TreeMap<>(texts.getOrDefault(topic, Map.of()));
    change.accept(parts);
    Map<Topic, Map<String, String>> all = new EnumMap<>(Topic.class);
    all.putAll(texts);
    all.compute(topic, (key, old) -> parts.isEmpty() ? null : parts);
    return new Note(all, view);
  }
}
