package dev.forewarn.registry.key;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The admin's key: the one in the settings, or else one that is generated into a file that only its owner can read.
 *
 * @param adminKey the same for all replicas
 * @param adminKeyFile where a generated key is kept. {@code serve} uses its data folder.
 */
@ConfigurationProperties("forewarn")
public record AdminKey(
        @Nullable String adminKey,
        @DefaultValue("forewarn-data/admin.key") String adminKeyFile) {
    private static final Logger LOG = LoggerFactory.getLogger(AdminKey.class);

    public String resolve() {
        if (adminKey != null && !adminKey.isBlank()) {
            return adminKey.strip();
        }
        Path file = Path.of(adminKeyFile).toAbsolutePath();
        try {
            if (!Files.exists(file) || Files.readString(file).isBlank()) {
                // A temporary file is made for its owner alone, and the move leaves no half-written key.
                Path fresh = Files.createTempFile(
                        Files.createDirectories(requireNonNull(file.getParent())), "admin", ".tmp");
                Files.move(Files.writeString(fresh, Secrets.adminKey() + "\n"), file, StandardCopyOption.ATOMIC_MOVE);
                LOG.info("Wrote a new admin key to {}", file);
            }
            return Files.readString(file).strip();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot keep the admin key in " + file + ". Set FOREWARN_ADMIN_KEY.", e);
        }
    }

    @Override
    public String toString() {
        return "AdminKey[hidden]";
    }
}
