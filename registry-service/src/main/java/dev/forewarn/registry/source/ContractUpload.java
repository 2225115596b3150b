package dev.forewarn.registry.source;

import static java.util.Objects.requireNonNull;

import dev.forewarn.engine.read.Bundle;
import dev.forewarn.engine.read.ContractReader;
import dev.forewarn.engine.read.Problem;
import dev.forewarn.engine.read.Reading;
import dev.forewarn.engine.read.Supplied;
import dev.forewarn.engine.read.TextDecoder;
import dev.forewarn.engine.read.UndecodableTextException;
import dev.forewarn.events.EventJson;
import dev.forewarn.events.id.Sha256;
import dev.forewarn.lifecycle.Refusal;
import jakarta.validation.constraints.NotNull;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import tools.jackson.core.JacksonException;

/** The body of a request that carries a contract: one raw file, or a bundle of the file and those that it names. */
public final class ContractUpload {
    public static final String BUNDLE_TYPE = "application/vnd.forewarn.bundle+json";

    private static final String RAW_NAME = "contract";

    private final String main;
    private final TreeMap<String, byte[]> files;

    public record BundleBody(@NotNull String main, @NotNull Map<String, @Nullable String> files) {}

    ContractUpload(String main, Map<String, byte[]> files) {
        this.main = main;
        this.files = new TreeMap<>(files);
    }

    public static ContractUpload of(@Nullable String contentType, byte @Nullable [] body) {
        if (body == null || body.length == 0) {
            throw Refusal.malformed(
                    "malformed-body", "The body is empty. Send the contract file, as with curl --data-binary @FILE.");
        }
        if (contentType == null || !contentType.toLowerCase(Locale.ROOT).startsWith(BUNDLE_TYPE)) {
            return new ContractUpload(RAW_NAME, Map.of(RAW_NAME, body));
        }
        return of(bundleIn(body));
    }

    public static ContractUpload of(Bundle bundle) {
        Map<String, byte[]> files = new HashMap<>();
        bundle.files().forEach((name, text) -> files.put(name, text.getBytes(StandardCharsets.UTF_8)));
        return new ContractUpload(bundle.main(), files);
    }

    public static Bundle bundleIn(byte[] body) {
        BundleBody bundle;
        try {
            bundle = EventJson.MAPPER.readValue(body, BundleBody.class);
        } catch (JacksonException e) {
            throw malformedBundle(
                    "it is not JSON of that shape, at " + e.getLocation().offsetDescription());
        }
        return bundleOf(bundle);
    }

    public static Bundle bundleOf(@Nullable BundleBody bundle) {
        if (bundle == null
                || bundle.main() == null
                || bundle.files() == null
                || bundle.files().containsValue(null)) {
            throw malformedBundle("it lacks 'main', 'files' or a file's text");
        }
        Map<String, String> files = new HashMap<>();
        bundle.files().forEach((name, text) -> files.put(name, requireNonNull(text)));
        return new Bundle(bundle.main(), files);
    }

    /** Responds with the contract's own file as it was sent, or with the whole bundle if the caller accepts one. */
    public ResponseEntity<byte[]> answer(String accept, HttpHeaders headers) {
        boolean whole = accept.contains(BUNDLE_TYPE);
        return ResponseEntity.ok()
                .headers(headers)
                .header(HttpHeaders.CONTENT_TYPE, whole ? BUNDLE_TYPE : "text/plain;charset=UTF-8")
                .header("X-Content-Type-Options", "nosniff")
                .body(whole ? EventJson.MAPPER.writeValueAsBytes(bundle()) : files.get(main));
    }

    /** Reads the contract. Bytes that cannot be decoded are reported as a problem, like any other error in the file. */
    public Reading read(ContractReader reader, Supplied supplied) {
        try {
            return reader.read(bundle(), supplied);
        } catch (UndecodableTextException e) {
            return new Reading(
                    List.of(),
                    List.of(new Problem(Problem.Severity.ERROR, main, e.line(), 1, requireNonNull(e.getMessage()))));
        }
    }

    public Bundle bundle() {
        Map<String, String> texts = new HashMap<>();
        files.forEach((name, bytes) -> texts.put(name, TextDecoder.decode(bytes)));
        return new Bundle(main, texts);
    }

    String main() {
        return main;
    }

    Map<String, byte[]> files() {
        return Collections.unmodifiableMap(files);
    }

    String hash() {
        List<String> parts = new ArrayList<>(List.of(Sha256.of(main)));
        files.forEach((name, bytes) -> parts.add(Sha256.of(name) + Sha256.of(bytes)));
        return Sha256.of(String.join(" ", parts));
    }

    private static Refusal malformedBundle(String why) {
        return Refusal.malformed(
                "malformed-body",
                "A bundle is {\"main\": \"a.yaml\", \"files\": {\"a.yaml\": \"…\"}}, and " + why + ".");
    }
}
