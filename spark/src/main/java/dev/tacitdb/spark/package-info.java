/**
 * Runs the stages that the server's engine describes as Spark tasks, each in its executor's engine.
 * All of this is the untrusted host: it handles only sealed blocks and public numbers.
 */
@NullMarked
package dev.tacitdb.spark;

import org.jspecify.annotations.NullMarked;
