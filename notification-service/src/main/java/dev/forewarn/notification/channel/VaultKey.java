package dev.forewarn.notification.channel;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.id.Sha256;
import dev.forewarn.platform.decision.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What credentials are encrypted with: the key in the settings, or else one that is generated, when it is first
 * needed, into a file that only its owner can read.
 *
 * @param key 32 or more random characters, which encrypt the channels' credentials; the same for all replicas
 * @param keyFile where a generated key is kept. {@code serve} uses its data folder.
 */
@ConfigurationProperties("forewarn.channels")
record VaultKey(
        @DefaultValue("") String key,
        @DefaultValue("forewarn-data/channels.key") String keyFile) {
    private static final Logger LOG = LoggerFactory.getLogger(VaultKey.class);
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int LENGTH = 32;

    VaultKey {
        if (!key.isBlank() && key.strip().length() < LENGTH) {
            throw new IllegalArgumentException(
                    "forewarn.channels.key must have 32 or more random characters, as from: openssl rand -base64 32");
        }
    }

    SecretKey resolve() {
        String text = key.isBlank() ? fromFile() : key;
        return new SecretKeySpec(HexFormat.of().parseHex(Sha256.of(text.strip())), "AES");
    }

    private String fromFile() {
        Path file = Path.of(keyFile).toAbsolutePath();
        try {
            if (!Files.exists(file) || Files.readString(file).isBlank()) {
                generate(file);
            }
            return Files.readString(file);
        } catch (IOException e) {
            LOG.error("Cannot keep the key of channels' credentials in {}", file, e);
            throw Refusal.unavailable(
                    "no-channel-key",
                    "The server has no key to encrypt credentials with. Its operator must set FOREWARN_CHANNELS_KEY.");
        }
    }

    /** A temporary file is made for its owner alone, and the move leaves no half-written key. */
    private static void generate(Path file) throws IOException {
        byte[] random = new byte[LENGTH];
        RANDOM.nextBytes(random);
        Path fresh =
                Files.createTempFile(Files.createDirectories(requireNonNull(file.getParent())), "channels", ".tmp");
        Files.writeString(fresh, Base64.getEncoder().encodeToString(random) + "\n", StandardOpenOption.SYNC);
        Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
        LOG.info("Wrote a new key for channels' credentials to {}", file);
    }

    @Override
    public String toString() {
        return "VaultKey[hidden]";
    }
}
