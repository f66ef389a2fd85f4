/** Range queries on encoded columns of the shapes that the EncDBDB paper measures. */
@NullMarked
package dev.tacitdb.benchmarks.dictionaries;

import org.jspecify.annotations.NullMarked;
