/** TPC-H beside PostgreSQL and DuckDB. */
@NullMarked
package dev.tacitdb.benchmarks.tpch;

import org.jspecify.annotations.NullMarked;
