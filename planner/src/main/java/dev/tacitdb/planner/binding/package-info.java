/** Types the algebra by PostgreSQL's rules, which gives the logical plan. */
@NullMarked
package dev.tacitdb.planner.binding;

import org.jspecify.annotations.NullMarked;
