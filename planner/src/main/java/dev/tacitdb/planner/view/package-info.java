/** Views, which are spelled out in a statement before it is bound. */
@NullMarked
package dev.tacitdb.planner.view;

import org.jspecify.annotations.NullMarked;
