package dev.tacitdb.planner.information;

import dev.tacitdb.planner.access.Privilege;
import dev.tacitdb.planner.access.UserNames;
import dev.tacitdb.protocol.Catalog;
import java.util.Set;
import java.util.stream.Stream;

/** One privilege that a user, or PUBLIC, has on a table or a view. */
public record TablePrivilege(String grantee, Privilege privilege) {
  /** The owner has them all. */
  public static Stream<TablePrivilege> on(Catalog.Relation relation, Catalog catalog) {
    var owners =
        new Catalog.Grant(
            relation.id(), UserNames.OWNER, Privilege.bits(Set.of(Privilege.values())));
    return Stream.concat(
            Stream.of(owners),
            catalog.grants().stream().filter(grant -> grant.id() == relation.id()))
        .flatMap(
            grant ->
                Stream.of(Privilege.values())
                    .filter(
                        privilege -> (Privilege.bits(Set.of(privilege)) & grant.privileges()) != 0)
                    .map(
                        privilege ->
                            new TablePrivilege(
                                grant.user().equals(UserNames.PUBLIC) ? "PUBLIC" : grant.user(),
                                privilege)));
  }

  public boolean isGrantable() {
    return grantee.equals(UserNames.OWNER);
  }
}
