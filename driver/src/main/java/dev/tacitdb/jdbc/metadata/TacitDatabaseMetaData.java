package dev.tacitdb.jdbc.metadata;

import dev.tacitdb.driver.session.DatabaseSession;
import dev.tacitdb.jdbc.value.Product;
import dev.tacitdb.protocol.Catalog;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The schema, read afresh from the engine for each listing and filtered in the driver. */
public final class TacitDatabaseMetaData extends FixedListings {
  private final Connection connection;
  private final DatabaseSession session;
  private final String address;

  public TacitDatabaseMetaData(Connection connection, DatabaseSession session, String address) {
    this.connection = connection;
    this.session = session;
    this.address = address;
  }

  @Override
  public Connection getConnection() {
    return connection;
  }

  /** Without its properties, which could be secret. */
  @Override
  public String getURL() {
    return address;
  }

  @Override
  public String getUserName() {
    return session.user();
  }

  @Override
  public boolean isReadOnly() {
    return session.readOnly();
  }

  @Override
  public ResultSet getTables(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String name,
      String @Nullable [] types)
      throws SQLException {
    return TableListings.tables(
        session.catalog(),
        like(schema, name),
        types == null ? TableListings.USUAL_TYPES : Arrays.asList(types));
  }

  @Override
  public ResultSet getColumns(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String name,
      @Nullable String column)
      throws SQLException {
    Catalog known = session.catalog();
    return ColumnListings.columns(
        known, sorted(known.relations(), like(schema, name)), new NamePattern(column));
  }

  @Override
  public ResultSet getTablePrivileges(
      @Nullable String catalog, @Nullable String schema, @Nullable String name)
      throws SQLException {
    Catalog known = session.catalog();
    return TableListings.privileges(known, sorted(known.relations(), like(schema, name)));
  }

  @Override
  public ResultSet getColumnPrivileges(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String name,
      @Nullable String column)
      throws SQLException {
    Catalog known = session.catalog();
    return TableListings.columnPrivileges(
        known, sorted(known.relations(), named(schema, name)), new NamePattern(column));
  }

  @Override
  public ResultSet getBestRowIdentifier(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String name,
      int scope,
      boolean nullable)
      throws SQLException {
    return ColumnListings.bestRowIdentifier(tables(schema, name), scope);
  }

  @Override
  public ResultSet getPrimaryKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String name)
      throws SQLException {
    return KeyListings.primaryKeys(tables(schema, name));
  }

  @Override
  public ResultSet getIndexInfo(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String name,
      boolean unique,
      boolean approximate)
      throws SQLException {
    return KeyListings.indexes(tables(schema, name), unique);
  }

  @Override
  public ResultSet getImportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String name)
      throws SQLException {
    return KeyListings.foreignKeys(
        session.catalog(),
        link -> named(schema, name).test(link.child().name()),
        KeyListings.Link::parent);
  }

  @Override
  public ResultSet getExportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String name)
      throws SQLException {
    return getCrossReference(catalog, schema, name, null, null, null);
  }

  @Override
  public ResultSet getCrossReference(
      @Nullable String parentCatalog,
      @Nullable String parentSchema,
      @Nullable String parent,
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String name)
      throws SQLException {
    return KeyListings.foreignKeys(
        session.catalog(),
        link ->
            named(parentSchema, parent).test(link.parent().name())
                && named(schema, name).test(link.child().name()),
        KeyListings.Link::child);
  }

  private Stream<Catalog.Table> tables(@Nullable String schema, @Nullable String name)
      throws SQLException {
    return sorted(session.catalog().tables(), named(schema, name));
  }

  private static <T extends Catalog.Relation> Stream<T> sorted(
      List<T> all, Predicate<String> wanted) {
    return all.stream()
        .filter(each -> wanted.test(each.name()))
        .sorted(Comparator.comparing(Catalog.Relation::name));
  }

  private static Predicate<String> like(@Nullable String schema, @Nullable String pattern) {
    return isPublic(schema) ? new NamePattern(pattern)::matches : name -> false;
  }

  /** JDBC takes no pattern here, but tools pass a lone % to mean every table. */
  private static Predicate<String> named(@Nullable String schema, @Nullable String name) {
    return table -> isPublic(schema) && (name == null || name.equals("%") || name.equals(table));
  }

  private static boolean isPublic(@Nullable String schema) {
    return new NamePattern(schema).matches(Product.SCHEMA);
  }
}
