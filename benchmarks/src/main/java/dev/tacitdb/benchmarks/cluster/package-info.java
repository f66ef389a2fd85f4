/** Distributed queries beside plain Spark SQL. */
@NullMarked
package dev.tacitdb.benchmarks.cluster;

import org.jspecify.annotations.NullMarked;
