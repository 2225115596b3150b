package dev.forewarn.cli.guard;

import dev.forewarn.cli.connection.ServerOptions;
import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.TextFile;
import dev.forewarn.client.SchemaRegistry;
import java.net.URI;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where the schemas of framed records are looked up. */
final class SchemaRegistryOptions {

    @Option(
            names = "--registry",
            paramLabel = "URL",
            description = "The schema registry of framed records. By default Forewarn's.")
    @Nullable
    URI url;

    @Option(
            names = "--registry-key-file",
            paramLabel = "FILE",
            description = "A file with that registry's user:password, or its token.")
    @Nullable
    Path keyFile;

    /** Connects to Forewarn's registry only when a record needs a schema, which plain JSON never does. */
    Supplier<SchemaRegistry> connection(ServerOptions server) {
        if (url == null) {
            if (keyFile != null) {
                throw CommandFailure.wrongInput("--registry-key-file needs --registry.");
            }
            return () -> server.connect().subjects().registry();
        }
        if (url.getHost() == null
                || url.getUserInfo() != null
                || !url.toString().matches("https?://[^?#]*")) {
            throw CommandFailure.wrongInput(
                    "Write --registry like https://registry.example.com, and its credentials in --registry-key-file.");
        }
        try {
            SchemaRegistry other = SchemaRegistry.at(url, keyFile == null ? null : TextFile.read(keyFile));
            return () -> other;
        } catch (IllegalArgumentException e) {
            throw CommandFailure.wrongInput(keyFile + " must hold user:password, or a token.");
        }
    }
}
