package dev.tacitdb.protocol;

import java.util.List;

/**
 * A stored query. Only drivers know of it: to the engine it is a {@link Note}.
 *
 * @param query as it was written
 * @param written when, and in which zone, as a ZonedDateTime prints
 * @param columns which have no width, and can all be NULL
 * @param sources the tables and views that the query names
 */
public record View(
    int id,
    String name,
    String query,
    String written,
    List<Catalog.Column> columns,
    List<Source> sources)
    implements Catalog.Relation {
  /**
   * A table or a view as the query knows it, whatever has been renamed or added since.
   *
   * @param columns the query's names for its first columns
   */
  public record Source(String name, int id, List<String> columns) {}

  public boolean reads(int relation) {
    return sources.stream().anyMatch(source -> source.id() == relation);
  }

  public View withName(String newName) {
    return new View(id, newName, query, written, columns, sources);
  }

  public View withColumns(List<Catalog.Column> newColumns) {
    return new View(id, name, query, written, newColumns, sources);
  }

  public View withSources(List<Source> newSources) {
    return new View(id, name, query, written, columns, newSources);
  }
}
