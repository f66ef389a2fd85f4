/** Has Calcite resolve a shape's names and turn it into algebra without subqueries. */
@NullMarked
package dev.tacitdb.planner.relational;

import org.jspecify.annotations.NullMarked;
