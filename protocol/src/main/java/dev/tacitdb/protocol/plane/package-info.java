/** Rows as fixed-width planes of words, whose size shows nothing of the values. */
@NullMarked
package dev.tacitdb.protocol.plane;

import org.jspecify.annotations.NullMarked;
