package dev.tacitdb.protocol.message;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.Nulls;
import dev.tacitdb.protocol.plane.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The header of a message from the engine. What changes with each commit is in a body, so that a
 * statement which runs again gets headers that have been parsed already.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Reply.Welcome.class, name = "welcome"),
  @JsonSubTypes.Type(value = Reply.Attestation.class, name = "evidence"),
  @JsonSubTypes.Type(value = Reply.Admitted.class, name = "admitted"),
  @JsonSubTypes.Type(value = SchemaReply.class, name = "catalog"),
  @JsonSubTypes.Type(value = Reply.ResultRows.class, name = "rows"),
  @JsonSubTypes.Type(value = Reply.StepEnded.class, name = "step"),
  @JsonSubTypes.Type(value = Reply.Piece.class, name = "piece"),
  @JsonSubTypes.Type(value = Reply.Head.class, name = "head"),
  @JsonSubTypes.Type(value = Reply.Diverged.class, name = "diverged"),
  @JsonSubTypes.Type(value = Reply.Done.class, name = "done"),
  @JsonSubTypes.Type(value = Reply.Stale.class, name = "stale"),
  @JsonSubTypes.Type(value = Reply.Failure.class, name = "error")
})
@SuppressWarnings("ArrayRecordComponent") // Headers are written and read, never compared.
public interface Reply {
  /** Both are absent if the server has no database. */
  record Welcome(
      @JsonSetter(nulls = Nulls.SET) @Nullable String databaseId,
      @JsonSetter(nulls = Nulls.SET) byte @Nullable [] keySalt)
      implements Reply {}

  /** Open Enclave's two files. The evidence's claim is the public key of this TLS connection. */
  record Attestation(byte[] evidence, byte[] endorsements) implements Reply {}

  /** The body is a ticket, with which the user can log in again without the slow hash. */
  record Admitted() implements Reply {}

  /** The body is a {@link RowBatch}. */
  record ResultRows(Layout layout) implements Reply {}

  /**
   * In an analyzed run, a step has ended. A negative one means that the first is about to begin.
   *
   * @param methods the algorithms that the engine chose in it
   */
  record StepEnded(int step, long slots, List<String> methods) implements Reply {}

  /** The body is some bytes of one of a backup's files. */
  record Piece(int kind, long number, long offset) implements Reply {}

  /** The body is the last durable {@link CommitId}. It precedes a reply, if that has changed. */
  record Head() implements Reply {}

  /** The database is at the body's {@link CommitId}, and does not descend from the one seen. */
  record Diverged() implements Reply {}

  /** The body is an {@link Outcome}, and then a {@link TableSize} for each table that was used. */
  record Done(List<Reveal> revealed) implements Reply {}

  /**
   * A value that the engine made public. The step is negative outside a plan, and the reason is a
   * name from {@code Host.Reason}.
   */
  record Reveal(int step, String reason, long value) {}

  /** The request named another schema version or key salt, and did nothing. */
  record Stale() implements Reply {}

  /**
   * A failure that depends on no secret. For a bulk load's late check, the body is an {@link
   * Outcome}, which says which constraint was broken.
   */
  record Failure(String state, String message) implements Reply {}
}
