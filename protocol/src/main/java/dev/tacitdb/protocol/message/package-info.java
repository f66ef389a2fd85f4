/**
 * What the driver and the engine exchange inside TLS. docs/reference/protocol.md has the framing
 * and the rules of a session, and the records here define each message.
 *
 * <p>Bytes in a header are in base64. Keys, digests, tickets and salts are 32 bytes, and a name is
 * UTF-8, padded with zeros to 64.
 */
@NullMarked
package dev.tacitdb.protocol.message;

import org.jspecify.annotations.NullMarked;
