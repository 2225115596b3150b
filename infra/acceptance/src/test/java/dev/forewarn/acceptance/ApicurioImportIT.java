package dev.forewarn.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.client.SchemaRegistry;
import dev.forewarn.client.SchemaRegistry.Schema;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code forewarn import --registry}, from a running Apicurio into the built server. */
class ApicurioImportIT {
    private static final String MONEY =
            "{'type':'record','name':'shop.Money','fields':[{'name':'cents','type':'long'}]}";

    @Test
    void keepsEveryIdVersionReferenceAndLevelAndGoesOnAboveThemAfterARestart(@TempDir Path folder) throws Exception {
        Path owners = Files.writeString(folder.resolve("owners.yaml"), "'orders-*': checkout\n'*': platform\n");
        String[] serve = {"serve", "--data", folder.resolve("data").toString()};
        int highest = 0;
        try (Apicurio apicurio = new Apicurio(Server.QUICK_START);
                Server server = Server.standalone(serve)) {
            SchemaRegistry source = apicurio.awaitStart();
            fill(source);
            server.awaitHealth();
            Stream.of("checkout", "platform").forEach(team -> OrderFiles.keyOfNewTeam(server.admin(), team));
            SchemaRegistry target = server.admin().subjects().registry();
            List<String> command =
                    List.of("import", "--registry", apicurio.root().toString(), "--owners", owners.toString());

            assertThat(forewarn(server, command, "--dry-run")).contains("Would copy 67 versions of 27 subjects");
            assertThat(target.subjects(true)).isEmpty();
            assertThat(forewarn(server, command)).contains("Copied 67 versions");
            assertThat(forewarn(server, command)).contains("Copied 0 versions", "67 were there");

            assertThat(target.subjects(false)).containsExactlyInAnyOrderElementsOf(source.subjects(false));
            for (String subject : source.subjects(false)) {
                assertThat(target.versions(subject, false)).isEqualTo(source.versions(subject, false));
                for (int version : source.versions(subject, false)) {
                    int id = source.version(subject, version).id();
                    assertThat(target.version(subject, version).id()).isEqualTo(id);
                    assertThat(target.schema(id))
                            .extracting(Schema::schema, Schema::schemaType, Schema::references)
                            .containsExactly(
                                    source.schema(id).schema(),
                                    source.schema(id).schemaType(),
                                    source.schema(id).references());
                    highest = Math.max(highest, id);
                }
            }
            assertThat(target.config("orders-0").orElseThrow().compatibility()).isEqualTo("FULL_TRANSITIVE");
            assertThat(server.admin().subjects().get("orders-7").owner()).isEqualTo("checkout");
            assertThat(server.admin().subjects().get("shop/money.proto").owner())
                    .isEqualTo("platform");
        }
        try (Server restarted = Server.standalone(serve).awaitHealth()) {
            assertThat(restarted.admin().subjects().registry().register("new", schema("AVRO", "'bytes'"), null))
                    .isEqualTo(highest + 1);
            assertThat(restarted.admin().subjects().registry().register("more money", schema("AVRO", MONEY), null))
                    .isEqualTo(restarted
                            .admin()
                            .subjects()
                            .registry()
                            .latest("same-money")
                            .id());
        }
    }

    private static void fill(SchemaRegistry source) {
        for (int version = 0; version < 3; version++) {
            for (int subject = 0; subject < 20; subject++) {
                source.register(
                        "orders-" + subject,
                        schema(
                                "AVRO",
                                "{'type':'record','name':'Order%d','doc':'v%d','fields':[{'name':'id','type':'string'}]}"
                                        .formatted(subject, version)),
                        null);
            }
        }
        source.configure("orders-0", new SchemaRegistry.Config("FULL_TRANSITIVE", null, null, null));
        source.register("money", schema("AVRO", MONEY), null);
        source.register("same-money", schema("AVRO", MONEY), null);
        source.register("spaced money", schema("AVRO", MONEY.replace(",", " , ")), null);
        source.register(
                "invoice",
                schema(
                        "AVRO",
                        "{'type':'record','name':'Invoice','fields':[{'name':'total','type':'shop.Money'}]}",
                        new SchemaRegistry.Reference("shop.Money", "money", 1)),
                null);
        source.register(
                "clicks",
                schema(
                        "JSON",
                        "{'$schema':'http://json-schema.org/draft-07/schema#','type':'object','properties':{'página':{'type':'string'}}}"),
                null);
        source.register(
                "shop/money.proto",
                schema("PROTOBUF", "syntax = 'proto3';\npackage shop;\nmessage Money { int64 cents = 1; }\n"),
                null);
        source.register(
                "payments",
                schema(
                        "PROTOBUF",
                        "syntax = 'proto3';\npackage shop;\nimport 'shop/money.proto';\nmessage Payment { Money total = 1; }\n",
                        new SchemaRegistry.Reference("shop/money.proto", "shop/money.proto", 1)),
                null);
    }

    private static Schema schema(String type, String text, SchemaRegistry.Reference... references) {
        return new Schema(
                null, null, null, null, type, text.replace('\'', '"'), List.of(references), null, null, false);
    }

    private static String forewarn(Server server, List<String> arguments, String... more)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-jar",
                Server.ROOT.resolve("clients/cli/target/forewarn-cli.jar").toString()));
        command.addAll(arguments);
        command.addAll(List.of(more));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(Map.of("FOREWARN_URL", server.url().toString(), "FOREWARN_KEY", Server.ADMIN_KEY));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
