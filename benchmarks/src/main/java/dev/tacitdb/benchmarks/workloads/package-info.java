/** Mixes of reads and writes, over each kind of storage. */
@NullMarked
package dev.tacitdb.benchmarks.workloads;

import org.jspecify.annotations.NullMarked;
