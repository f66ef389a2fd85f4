/** The engine's untrusted host: its sessions, threads and plan search. */
@NullMarked
package dev.tacitdb.server;

import org.jspecify.annotations.NullMarked;
