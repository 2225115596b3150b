package dev.forewarn.cli.imports;

import dev.forewarn.cli.connection.ServerOptions;
import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.TextFile;
import dev.forewarn.client.SchemaRegistry;
import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The registry to copy. No option takes the credentials, because other users can see a command line. */
final class RegistryImportOptions {
    @Option(
            names = "--registry",
            paramLabel = "URL",
            description = "The root of a Schema Registry API. Apicurio's ends in /apis/ccompat/v6 or v7.")
    @Nullable
    String url;

    @Option(
            names = "--registry-auth-file",
            paramLabel = "FILE",
            description = "A file with USER:PASSWORD or a bearer token for it, in place of FOREWARN_REGISTRY_AUTH.")
    @Nullable
    Path authFile;

    SchemaRegistry connect() {
        if (url == null) {
            throw CommandFailure.wrongInput("Name the registry to copy with --registry URL.");
        }
        URI root = ServerOptions.addressOf(url);
        if (root.getUserInfo() != null) {
            throw CommandFailure.wrongInput(
                    "Leave the password out of the URL. Put USER:PASSWORD in FOREWARN_REGISTRY_AUTH, or name a file with --registry-auth-file.");
        }
        String credentials = authFile != null ? TextFile.read(authFile) : System.getenv("FOREWARN_REGISTRY_AUTH");
        try {
            return SchemaRegistry.at(root, credentials == null || credentials.isBlank() ? null : credentials);
        } catch (IllegalArgumentException e) {
            throw CommandFailure.wrongInput("The registry's credentials are USER:PASSWORD, or a token of one word.");
        }
    }
}
