package dev.tacitdb.protocol.message;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.tacitdb.protocol.Mode;
import dev.tacitdb.protocol.plan.Plan;
import dev.tacitdb.protocol.plane.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The header of a message to the engine. It holds only what the host may learn. The reply is {@link
 * Reply.Done}, unless a record says otherwise.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Request.Hello.class, name = "hello"),
  @JsonSubTypes.Type(value = Request.Attest.class, name = "attest"),
  @JsonSubTypes.Type(value = Request.Prove.class, name = "prove"),
  @JsonSubTypes.Type(value = Request.Open.class, name = "open"),
  @JsonSubTypes.Type(value = Request.LogIn.class, name = "login"),
  @JsonSubTypes.Type(value = Request.Resume.class, name = "resume"),
  @JsonSubTypes.Type(value = Request.RotateKey.class, name = "rotateKey"),
  @JsonSubTypes.Type(value = Request.SealKey.class, name = "sealKey"),
  @JsonSubTypes.Type(value = Request.Backup.class, name = "backup"),
  @JsonSubTypes.Type(value = Request.Verify.class, name = "verify"),
  @JsonSubTypes.Type(value = Request.Restored.class, name = "restored"),
  @JsonSubTypes.Type(value = Request.CreateUser.class, name = "createUser"),
  @JsonSubTypes.Type(value = Request.SetPassword.class, name = "setPassword"),
  @JsonSubTypes.Type(value = Request.RenameUser.class, name = "renameUser"),
  @JsonSubTypes.Type(value = Request.SetUserMode.class, name = "setUserMode"),
  @JsonSubTypes.Type(value = Request.DropUser.class, name = "dropUser"),
  @JsonSubTypes.Type(value = Request.Grant.class, name = "grant"),
  @JsonSubTypes.Type(value = Request.ReadCatalog.class, name = "catalog"),
  @JsonSubTypes.Type(value = Request.Execute.class, name = "execute"),
  @JsonSubTypes.Type(value = Request.Vacuum.class, name = "vacuum"),
  @JsonSubTypes.Type(value = Request.Configure.class, name = "configure"),
  @JsonSubTypes.Type(value = Request.Savepoint.class, name = "savepoint"),
  @JsonSubTypes.Type(SchemaRequest.class),
  @JsonSubTypes.Type(value = Request.Commit.class, name = "commit"),
  @JsonSubTypes.Type(value = Request.Rollback.class, name = "rollback"),
  @JsonSubTypes.Type(value = Request.Ping.class, name = "ping")
})
@SuppressWarnings("ArrayRecordComponent") // Headers are written and read, never compared.
public interface Request {
  /** The others end or steer a transaction, or are quick, and so must not be left half done. */
  default boolean isCancelable() {
    return !(this instanceof Commit
        || this instanceof Rollback
        || this instanceof Savepoint
        || this instanceof Configure
        || this instanceof ReadCatalog
        || this instanceof Ping);
  }

  /** The reply is {@link Reply.Welcome}. */
  record Hello(int version) implements Request {
    public static final Hello CURRENT = new Hello(1);
  }

  /** The reply is {@link Reply.Attestation}. */
  record Attest() implements Request {}

  /**
   * Asks whether the database descends from this {@link CommitId}. If not, the reply is {@link
   * Reply.Diverged}.
   */
  record Prove(byte[] seen) implements Request {}

  /**
   * The owner's login. The body is the database's key, then the SHA-256 of the set-up token. The
   * reply is {@link Reply.Welcome} or {@link Reply.Diverged}.
   *
   * @param create whether to make a database if there is none
   * @param keySalt what the driver derived that key with, which the engine stores and never reads
   * @param seen a {@link CommitId} from which the files must descend, or else they stay locked
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Open(boolean create, byte[] keySalt, byte @Nullable [] seen) implements Request {
    public static final int KEY_BYTES = 32;
    public static final int SALT_BYTES = 32;
  }

  /**
   * The body is the user's name, then the digest of the password. The reply is {@link
   * Reply.Admitted}.
   */
  record LogIn() implements Request {}

  /**
   * The body is the user's name, then the ticket from an earlier login. The reply is {@link
   * Reply.Admitted}.
   */
  record Resume() implements Request {}

  /**
   * The body is the database's next key.
   *
   * @param revokeAll whether to drop every user, and the sealed key, in the same step
   */
  record RotateKey(byte[] keySalt, boolean revokeAll) implements Request {}

  record SealKey(boolean sealed) implements Request {}

  /** Any number of {@link Reply.Piece} come before the last reply. */
  record Backup() implements Request {}

  record Verify() implements Request {}

  /** Records that the owner restored these files from a backup, at so many seconds since 1970. */
  record Restored(long at) implements Request {}

  /** The body is the user's name, then the digest of the password. */
  record CreateUser(boolean autoCommit) implements Request {}

  /** The body is the user's name, then the digest of the new password. */
  record SetPassword(boolean autoCommit) implements Request {}

  /** The body is the user's name, then the new one. */
  record RenameUser(boolean autoCommit) implements Request {}

  /** The body is the user's name, then a word that is not zero if padded mode is required. */
  record SetUserMode(boolean autoCommit) implements Request {}

  /** The body is the user's name. */
  record DropUser(boolean autoCommit) implements Request {}

  /**
   * The body is a word of privileges to give, a word of those to take, then each user's name. The
   * engine's {@code access/roster.h} has the bits that it checks, and it stores any others.
   */
  record Grant(long schemaVersion, boolean autoCommit, List<Integer> tables, int users)
      implements Request {}

  /** The reply is a {@link SchemaReply}. */
  record ReadCatalog() implements Request {}

  /**
   * The body is the parameters, then each of the values. Any number of {@link Reply.StepEnded} and
   * {@link Reply.ResultRows} come before the last reply.
   *
   * @param plan absent if the slot holds it already
   * @param counts the public numbers that the plan's limits and offsets refer to
   * @param workers present if the plan is distributed
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Execute(
      int slot,
      @Nullable Plan plan,
      boolean autoCommit,
      List<Long> counts,
      Layout parameters,
      List<Layout> values,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean analyze,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable WorkerPolicy workers)
      implements Request {
    public static final int PLAN_SLOTS = 256;

    public Execute(
        int slot,
        @Nullable Plan plan,
        boolean autoCommit,
        List<Long> counts,
        Layout parameters,
        List<Layout> values,
        boolean analyze) {
      this(slot, plan, autoCommit, counts, parameters, values, analyze, null);
    }
  }

  /**
   * What the engine asks of a worker before it gives it the key of a distributed plan's job.
   *
   * @param tcb the accepted states, as Intel spells them
   * @param nowSeconds since 1970, for the worker's evidence
   */
  record WorkerPolicy(List<String> tcb, long nowSeconds) {}

  record Vacuum(long schemaVersion, List<Integer> tables) implements Request {}

  /** A timeout of zero is none. */
  record Configure(int lockTimeoutMillis, Mode mode) implements Request {}

  /** Sets the savepoint at a depth, or rolls back to it. Either forgets those that are deeper. */
  record Savepoint(int depth, boolean rollback) implements Request {
    public static final int MAX_DEPTH = 65535;
  }

  record Commit() implements Request {}

  record Rollback() implements Request {}

  record Ping() implements Request {}
}
