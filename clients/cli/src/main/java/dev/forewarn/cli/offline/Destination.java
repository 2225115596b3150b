package dev.forewarn.cli.offline;

import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.Output;
import dev.forewarn.engine.export.Export;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Where a written contract goes: to standard output, or to a file, which is replaced only on request. */
final class Destination {
    @Option(names = "--out", paramLabel = "FILE", description = "Write to this file, and not to standard output.")
    @Nullable
    Path file;

    @Option(names = "--force", description = "Replace that file if it exists.")
    boolean force;

    /** The folder that paths in the contract start from. */
    Path folder() {
        return file == null
                ? Path.of("").toAbsolutePath()
                : file.toAbsolutePath().resolve("..").normalize();
    }

    void deliver(Export export, Output output) {
        Path target = file;
        if (target != null) {
            write(target, export.text());
        }
        output.result(() -> json(export), () -> {
            if (target == null) {
                output.verbatim(export.text());
            } else {
                output.line("Wrote " + target + ".");
            }
            export.omissions().forEach(omission -> output.remark("note: " + omission));
        });
    }

    private JsonNode json(Export export) {
        ObjectNode json =
                Output.object().put("file", Objects.toString(file, null)).put("text", export.text());
        export.omissions().forEach(json.putArray("omissions")::add);
        return json;
    }

    private void write(Path target, String text) {
        try {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            if (force) {
                Files.write(target, bytes);
            } else {
                Files.write(target, bytes, StandardOpenOption.CREATE_NEW);
            }
        } catch (FileAlreadyExistsException e) {
            throw CommandFailure.wrongInput(target + " exists. Add --force to replace it.");
        } catch (IOException e) {
            throw CommandFailure.file("write", target, e);
        }
    }
}
