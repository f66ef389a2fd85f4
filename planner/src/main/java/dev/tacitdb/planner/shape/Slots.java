package dev.tacitdb.planner.shape;

import dev.tacitdb.planner.error.Limits;
import dev.tacitdb.planner.error.Refusal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** Collects one statement's secrets, and gives each a slot. */
final class Slots {
  private final List<Secret> secrets = new ArrayList<>();
  private final List<ValuesList> valuesLists = new ArrayList<>();
  private final IdentityHashMap<SqlNode, Integer> firstSlots = new IdentityHashMap<>();
  private final IdentityHashMap<SqlNode, Integer> derivedSlots = new IdentityHashMap<>();
  private final IdentityHashMap<SqlNode, SqlNode> originals = new IdentityHashMap<>();
  private final Environment environment;
  private int clock = -1;
  private int nodes;

  Slots(Environment environment) {
    this.environment = environment;
  }

  Environment environment() {
    return environment;
  }

  /** The slot of a CURRENT_USER, which is as secret as any constant. */
  int userSlot(SqlNode node) {
    return slot(node, new Secret.User(environment.user()));
  }

  /** The one slot of the time, which all know to be the same throughout a statement. */
  int clockSlot() {
    if (clock < 0) {
      clock = secrets.size();
      secrets.add(new Secret.Clock(environment));
    }
    return clock;
  }

  /** The first of the consecutive slots of a node's secrets. A node always gets the same ones. */
  int slot(SqlNode node, Secret... values) {
    return slotIn(firstSlots, node, values);
  }

  /** The slot of a secret that the driver computes from a node's own, and perhaps from others. */
  int derivedSlot(SqlNode node, Secret value) {
    return slotIn(derivedSlots, node, value);
  }

  private int slotIn(IdentityHashMap<SqlNode, Integer> known, SqlNode node, Secret... values) {
    return known.computeIfAbsent(
        originals.getOrDefault(node, node),
        first -> {
          secrets.addAll(List.of(values));
          return secrets.size() - values.length;
        });
  }

  /** Gives a node the slots of an equal one. The host then learns that they are equal. */
  void share(SqlNode copy, SqlNode original) {
    originals.put(copy, originals.getOrDefault(original, original));
  }

  int add(ValuesList list) {
    valuesLists.add(list);
    return valuesLists.size() - 1;
  }

  /** Some constructs repeat their operands, so a short text can make a huge tree. */
  void countNode() {
    if (++nodes > Limits.EXPRESSION_NODES) {
      throw Refusal.tooComplex("it has over " + Limits.EXPRESSION_NODES + " terms");
    }
  }

  Shape shape(Shape.Target target, List<Shape.Source> sources) {
    // A check, a default or a cast may need it.
    clockSlot();
    return new Shape(target, sources, secrets, valuesLists);
  }
}
