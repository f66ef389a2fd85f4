package dev.tacitdb.planner.optimize.search;

import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelTrait;
import org.apache.calcite.plan.RelTraitDef;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * The physical trait of a result. Two plans for the same rows can differ in both of its parts, and
 * the operators above pay for each slot, live or dead.
 *
 * @param order attributes, ascending
 */
record Layout(List<Integer> order, double slots) implements RelTrait {
  static final Layout ANY = new Layout(List.of(), Double.POSITIVE_INFINITY);
  static final RelTraitDef<Layout> DEFINITION = new Definition();

  /** Longer orders are cut, so that layouts are quick to compare. */
  private static final int MAX_ORDER = 16;

  /** Whether rows with equal values of these distinct attributes are together. */
  boolean isGroupedBy(List<Integer> attributes) {
    return order.size() >= attributes.size()
        && order.subList(0, attributes.size()).containsAll(attributes);
  }

  boolean isSortedBy(List<Integer> attributes) {
    return order.size() >= attributes.size()
        && order.subList(0, attributes.size()).equals(attributes);
  }

  Layout withSlots(double newSlots) {
    return new Layout(order, newSlots);
  }

  /** What is left of the order once all other attributes are dropped. */
  Layout keeping(Set<Integer> attributes) {
    return new Layout(
        order.stream().limit(MAX_ORDER).takeWhile(attributes::contains).toList(), slots);
  }

  @Override
  public boolean satisfies(RelTrait trait) {
    return trait instanceof Layout wanted && slots <= wanted.slots && isSortedBy(wanted.order);
  }

  @Override
  public RelTraitDef<Layout> getTraitDef() {
    return DEFINITION;
  }

  @Override
  public void register(RelOptPlanner planner) {}

  /** It has no converters: operators sort for themselves, and only some points may compact. */
  private static final class Definition extends RelTraitDef<Layout> {
    @Override
    public Class<Layout> getTraitClass() {
      return Layout.class;
    }

    @Override
    public String getSimpleName() {
      return "layout";
    }

    @Override
    public @Nullable RelNode convert(
        RelOptPlanner planner, RelNode rel, Layout wanted, boolean allowInfiniteCost) {
      return null;
    }

    @Override
    public boolean canConvert(RelOptPlanner planner, Layout from, Layout to) {
      return false;
    }

    @Override
    public Layout getDefault() {
      return ANY;
    }
  }
}
