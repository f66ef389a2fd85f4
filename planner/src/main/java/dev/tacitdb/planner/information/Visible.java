package dev.tacitdb.planner.information;

import dev.tacitdb.planner.access.UserNames;
import dev.tacitdb.protocol.Catalog;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The part of a catalog that a user has any privilege on, which is all that PostgreSQL shows. */
record Visible(Catalog catalog, String user) {
  Stream<Catalog.Relation> relations() {
    return only(catalog.relations(), Catalog.Relation::id);
  }

  Stream<Catalog.Table> tables() {
    return only(catalog.tables(), Catalog.Table::id);
  }

  Stream<Catalog.Sequence> sequences() {
    return only(catalog.sequences(), Catalog.Sequence::id);
  }

  private <T> Stream<T> only(List<T> all, Function<T, Integer> id) {
    Set<Integer> granted =
        catalog.grants().stream().map(Catalog.Grant::id).collect(Collectors.toSet());
    return all.stream()
        .filter(each -> user.equals(UserNames.OWNER) || granted.contains(id.apply(each)));
  }
}
