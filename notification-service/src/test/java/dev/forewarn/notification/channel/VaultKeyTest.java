package dev.forewarn.notification.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VaultKeyTest {
    @TempDir
    Path data;

    @Test
    void aKeyIsGeneratedOnceIntoAPrivateFile() throws IOException {
        Path file = data.resolve("new/channels.key");
        assertThat(new VaultKey("", file.toString()).resolve()).isEqualTo(new VaultKey("", file.toString()).resolve());
        assertThat(new VaultKey(Files.readString(file), "unused").resolve())
                .isEqualTo(new VaultKey("", file.toString()).resolve());

        Assumptions.assumeTrue(
                data.getFileSystem().supportedFileAttributeViews().contains("posix"));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void aShortKeyIsRefused() {
        assertThatThrownBy(() -> new VaultKey("password", "unused")).hasMessageContaining("32 or more");
    }
}
