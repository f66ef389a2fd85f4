/** The Big Data Benchmark's three SQL queries, on generated data. */
@NullMarked
package dev.tacitdb.benchmarks.bigdata;

import org.jspecify.annotations.NullMarked;
