package dev.tacitdb.fuzz;

import dev.tacitdb.cli.backup.BackupTarget;
import dev.tacitdb.driver.attestation.CollateralTarget;
import dev.tacitdb.driver.attestation.EvidenceTarget;
import dev.tacitdb.driver.wire.FrameTarget;
import dev.tacitdb.driver.wire.ReplyTarget;
import dev.tacitdb.planner.optimize.ChoiceTarget;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** Every target, by the name that .ci/fuzz-java takes. */
final class Targets {
  static final List<String> NAMES =
      List.of(
          "frames evidence collateral url keys replies search choices sql phrases values backup"
              .split(" "));

  private Targets() {}

  static Target named(String name) throws IOException, SQLException {
    return switch (name) {
      case "frames" -> new FrameTarget();
      case "evidence" -> new EvidenceTarget();
      case "collateral" -> new CollateralTarget();
      case "url" -> new UrlTarget();
      case "keys" -> new KeysTarget();
      case "replies" -> new ReplyTarget();
      case "search" -> new SearchTarget();
      case "choices" -> new ChoiceTarget();
      case "sql" -> new SqlTarget();
      case "phrases" -> new PhraseTarget();
      case "values" -> new ValueTarget();
      case "backup" -> new BackupTarget();
      default -> throw new IllegalArgumentException("The targets are " + NAMES);
    };
  }
}
