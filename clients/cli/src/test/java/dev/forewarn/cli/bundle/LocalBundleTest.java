package dev.forewarn.cli.bundle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forewarn.cli.Run;
import dev.forewarn.engine.read.Bundle;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalBundleTest {
    @TempDir
    Path folder;

    @Test
    void gathersNamedFilesAtAnyDepthAndThroughCycles() {
        Path main = Run.file(
                folder, "contracts/a.yaml", "apiVersion: data-contracts/v1\nschema: {path: ../schemas/a.json}");
        Run.file(folder, "schemas/a.json", "{'$ref':'parts/b.json#/x'}");
        Run.file(folder, "schemas/parts/b.json", "{'x':{'items':{'$ref':'../a.json'}}}");
        Run.file(folder, "schemas/unrelated.json", "{}");

        Bundle bundle = LocalBundle.gather(main, List.of()).bundle();

        assertThat(bundle.main()).isEqualTo("contracts/a.yaml");
        assertThat(bundle.files()).containsOnlyKeys("contracts/a.yaml", "schemas/a.json", "schemas/parts/b.json");
    }

    @Test
    void keepsTheFolderThatProtobufImportsStartFrom() {
        Path main = Run.file(
                folder,
                "proto/depot/v1/a.proto",
                "syntax = 'proto3'; import 'depot/v1/b.proto'; message A { B b = 1; }");
        Run.file(folder, "proto/depot/v1/b.proto", "syntax = 'proto3'; message B { int32 mm = 1; }");

        assertThat(LocalBundle.gather(main, List.of()).bundle().files())
                .containsOnlyKeys("depot/v1/a.proto", "depot/v1/b.proto");
        assertThat(Run.of("lint", main).out()).contains("is valid", "2 fields");
    }

    @Test
    void neverOpensAnAbsolutePath() {
        Path other = Run.file(folder, "other.json", "{}");
        Path main = Run.file(
                folder,
                "a.json",
                "{'anyOf':[{'$ref':'%s'},{'$ref':'%s'}]}"
                        .formatted(other.toUri().getPath(), other.toUri()));

        assertThat(LocalBundle.gather(main, List.of()).bundle().files()).containsOnlyKeys("a.json");
    }

    @Test
    void leavesTheWorkTreeOnlyWhenTheUserSaysSo() {
        Path outside = Run.file(folder, "outside.json", "{}");
        Run.file(folder, "repository/.git", "");
        Path main = Run.file(folder, "repository/a.json", "{'$ref':'../outside.json'}");

        assertThatThrownBy(() -> LocalBundle.gather(main, List.of())).hasMessageContaining("outside its Git work tree");
        assertThat(LocalBundle.gather(main, List.of(outside)).bundle().files()).containsKey("outside.json");
    }
}
