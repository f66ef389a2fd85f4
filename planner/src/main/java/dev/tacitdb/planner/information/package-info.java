/** The tables of information_schema, which are views over constants from the catalog. */
@NullMarked
package dev.tacitdb.planner.information;

import org.jspecify.annotations.NullMarked;
