package dev.tacitdb.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import dev.tacitdb.driver.keys.KeyFile;
import dev.tacitdb.driver.keys.KeySalt;
import dev.tacitdb.driver.keys.Pin;
import dev.tacitdb.driver.keys.TrustFile;
import dev.tacitdb.protocol.message.CommitId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** A key file or a trust file, as the first byte says. */
final class KeysTarget implements Target {
  /** No fuzzer guesses a checksum, so a question mark asks for the right one. */
  private static final Pattern UNSUMMED = Pattern.compile("(v=1 database=[\\w= ]{0,300}?) crc=\\?");

  private static final CommitId LATER = new CommitId(9, 0, "e".repeat(32), "f".repeat(64));

  private final Path file = Seeds.temporaryFile();
  private final KeySalt salt = KeySalt.random(false);

  KeysTarget() throws IOException {}

  @Override
  public List<byte[]> seeds() {
    String line =
        "v=1 database=%s attested=true commit=7 restored=0 epoch=%s digest=%s serial=%%d crc=?\n"
            .formatted("a".repeat(32), "b".repeat(32), "c".repeat(64));
    return Seeds.bytes(
        List.of(
            "0v=1 " + "5a".repeat(32) + "\n",
            "0\ufeff" + "A5".repeat(32) + "\r\n",
            "0" + "k".repeat(32),
            "1" + line.formatted(1) + line.formatted(2),
            "1torn " + line.formatted(99_999_999_999_999L)));
  }

  @Override
  public void read(byte[] input) throws IOException, SQLException {
    var draws = new Draws(input);
    if (draws.below(2) == 0) {
      Files.write(file, draws.rest());
      assertThat(new KeyFile(file).keysFor(salt).get(0)).hasSize(32);
    } else {
      Files.writeString(file, summed(new String(draws.rest(), ISO_8859_1)), ISO_8859_1);
      keepsWhatIsWritten(TrustFile.peek(file).orElseThrow());
    }
  }

  private void keepsWhatIsWritten(Pin peeked) throws SQLException {
    try (TrustFile trust = TrustFile.open(file, peeked)) {
      assertThat(trust.read()).isEqualTo(peeked);
      trust.update(pin -> pin.at(LATER));
    }
    assertThat(TrustFile.peek(file)).contains(peeked.at(LATER));
  }

  private static String summed(String lines) {
    return UNSUMMED
        .matcher(lines)
        .replaceAll(
            line -> {
              int sum = Hashing.crc32().hashString(line.group(1), ISO_8859_1).asInt();
              return "$1 crc=" + HexFormat.of().toHexDigits(sum);
            });
  }
}
