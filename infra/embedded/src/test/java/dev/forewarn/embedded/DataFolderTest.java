package dev.forewarn.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFolderTest {

    @TempDir
    Path folder;

    @Test
    void aSecondUserIsRefusedUntilTheFirstLetsGo() throws Exception {
        try (DataFolder first = DataFolder.claim(folder)) {
            assertThatExceptionOfType(DataFolderInUseException.class)
                    .isThrownBy(() -> EmbeddedEngines.start(first.resolve(".")))
                    .withMessageContainingAll(folder.toRealPath().toString(), "Stop that one");

            Process other = Writer.launch(folder);
            try {
                assertThat(other.inputReader().readLine()).contains("is in use by another Forewarn");
            } finally {
                other.destroyForcibly().waitFor();
            }
        }
        DataFolder.claim(folder).close();
    }

    @Test
    void aNewerFormatIsRefusedAndLeftAsItIs() throws IOException {
        DataFolder.claim(folder).close();
        assertThat(folder.resolve("format-version")).hasContent("1");
        Files.writeString(folder.resolve("format-version"), "2\n");

        assertThatExceptionOfType(DataFolderException.class)
                .isThrownBy(() -> EmbeddedEngines.start(folder))
                .withMessageContainingAll("has format 2", "Upgrade Forewarn");
        assertThat(folder.resolve("format-version")).hasContent("2");
        assertThat(folder.resolve("mongo")).doesNotExist();
    }

    @Test
    void anUnreadableFormatIsNamed() throws IOException {
        Files.writeString(folder.resolve("format-version"), "");

        assertThatExceptionOfType(DataFolderException.class)
                .isThrownBy(() -> DataFolder.claim(folder))
                .withMessageContaining("format-version should hold the number");
    }

    @Test
    void aFileIsNoFolder() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));

        assertThatExceptionOfType(DataFolderException.class)
                .isThrownBy(() -> DataFolder.claim(file))
                .withMessageContaining("Cannot keep data in " + file);
    }

    @Test
    void aFailedStartLetsGoOfTheFolder() {
        Path withComma = folder.resolve("a,b");

        assertThatExceptionOfType(DataFolderException.class)
                .isThrownBy(() -> EmbeddedEngines.start(withComma))
                .withMessageContaining("the path has a comma");
        DataFolder.claim(withComma).close();
    }

    @Test
    void theFolderBecomesPrivate() throws IOException {
        assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));

        DataFolder.claim(folder).close();

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
                .isEqualTo("rwx------");
    }
}
