package dev.forewarn.acceptance.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.forewarn.acceptance.fault.Api.Call;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** One contract with an open proposal and an open deprecation, the writes that go to it, and what they must add up to. */
record Workload(String contract, Api admin, Journal journal) {
    private static final Duration STEP = Duration.ofMinutes(1);

    /** Each write carries a token of its own. An extension or a postponement that took effect twice would show. */
    enum Write {
        SUBSCRIPTION,
        EXTENSION,
        ANSWER,
        POSTPONEMENT,
        READ
    }

    void open() {
        admin.insist(Call.of("POST", "contracts", file("1.0.0")));
        billing().insist(subscription("anchor", List.of()));
        String proposal = note("proposal", admin.insist(Call.of("POST", contractPath() + "/proposals", file("2.0.0"))));
        JsonNode notice = first("notices?proposal=" + proposal);
        note("notice", notice);
        journal.add(contract + " deadline", notice.required("deadline").asString());
        await().atMost(Program.PATIENCE)
                .until(() -> admin.send(Call.get("readers?contract=" + contract + "&major=1"))
                        .ok());
        JsonNode deprecation = admin.insist(
                Call.of("POST", "deprecations", Map.of("contract", contract, "major", 1, "field", "country")));
        note("deprecation", deprecation);
        journal.add(contract + " sunset", deprecation.required("sunset").asString());
    }

    Api sender(Write write) {
        return write == Write.EXTENSION || write == Write.POSTPONEMENT ? admin : billing();
    }

    Call call(Write write, String token) {
        Map<String, Object> later = Map.of("by", STEP.toString(), "reason", token);
        return switch (write) {
            case SUBSCRIPTION -> subscription(token, List.of("customer_id"));
            case EXTENSION ->
                Call.of(
                        "POST",
                        "proposals/" + noted("proposal") + "/extend",
                        Map.of("by", STEP.toString(), "reason", token, "consumer", "anchor"));
            case ANSWER ->
                Call.of(
                        "POST",
                        "notices/" + noted("notice") + "/answers",
                        Map.of("answer", "ACKNOWLEDGED", "comment", token));
            case POSTPONEMENT -> Call.of("POST", "deprecations/" + noted("deprecation") + "/postpone", later);
            case READ ->
                Call.of(
                        "POST",
                        "reads",
                        Map.of(
                                "reads",
                                List.of(Map.of(
                                        "contract",
                                        contract,
                                        "major",
                                        1,
                                        "consumer",
                                        token,
                                        "fields",
                                        List.of("customer_id")))));
        };
    }

    /** The gate is shut, so it changes nothing. */
    Call publication() {
        return Call.of("POST", "proposals/" + noted("proposal") + "/publish", Map.of());
    }

    void acknowledge(Write write, String token) {
        journal.add(contract + " " + write, token);
    }

    List<String> acknowledged(Write write) {
        return journal.all(contract + " " + write);
    }

    /** Each acknowledged write is there once, in its own service and in the audit trail, and has its notice. */
    void verify() {
        List<JsonNode> trail =
                admin.all("audit?contract=" + contract + "&type=DeadlinesExtended,NoticeAnswered,SunsetPostponed");
        Function<Predicate<JsonNode>, List<String>> reasons =
                which -> texts(trail.stream().filter(which).toList(), "reason");
        List<String> extensions =
                reasons.apply(entry -> is(entry, "DeadlinesExtended") && entry.hasNonNull("proposal"));
        List<String> postponements = reasons.apply(entry -> is(entry, "SunsetPostponed"));
        requireOnce(Write.EXTENSION, extensions);
        requireOnce(Write.POSTPONEMENT, postponements);
        requireOnce(Write.ANSWER, reasons.apply(entry -> is(entry, "NoticeAnswered")));
        requireMoved("notices/" + noted("notice"), "deadline", extensions.size());
        requireMoved("deprecations/" + noted("deprecation"), "sunset", postponements.size());

        requireOnce(Write.SUBSCRIPTION, texts(admin.all(contractPath() + "/subscriptions?"), "consumer"));
        List<String> remaining = texts(admin.all("readers?contract=" + contract), "consumer");
        requireOnce(Write.SUBSCRIPTION, remaining);
        requireOnce(Write.READ, remaining);
        assertThat(texts(admin.all("notices?kind=PROPOSAL&contract=" + contract), "consumer"))
                .as("one notice for each consumer of %s", contract)
                .containsExactlyInAnyOrderElementsOf(remaining);
    }

    private void requireOnce(Write write, List<String> found) {
        assertThat(found).as("%s of %s", write, contract).doesNotHaveDuplicates();
        assertThat(acknowledged(write)).as("%s of %s", write, contract).isSubsetOf(found);
    }

    private void requireMoved(String path, String date, int steps) {
        assertThat(Instant.parse(admin.insist(Call.get(path)).required(date).asString()))
                .as("the %s of %s", date, contract)
                .isEqualTo(Instant.parse(noted(date)).plus(STEP.multipliedBy(steps)));
    }

    private Call subscription(String consumer, List<String> fields) {
        return Call.of(
                "PUT",
                contractPath() + "/subscriptions/billing/" + consumer,
                Map.of("majors", List.of(1), "fields", fields));
    }

    private JsonNode first(String list) {
        return await().atMost(Program.PATIENCE)
                .until(() -> admin.all(list), items -> !items.isEmpty())
                .get(0);
    }

    private String file(String version) {
        try {
            return Files.readString(Program.ROOT.resolve("examples/orders/orders-" + version + ".yaml"))
                    .replace("id: orders", "id: " + contract)
                    .replace("orders.v", contract + ".v");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String note(String what, JsonNode made) {
        return journal.once(contract + " " + what, () -> made.required("id").asString());
    }

    private String noted(String what) {
        return journal.all(contract + " " + what).get(0);
    }

    private String contractPath() {
        return "contracts/" + contract;
    }

    private Api billing() {
        return admin.as(journal.all("key").get(0));
    }

    private static boolean is(JsonNode entry, String type) {
        return entry.required("type").asString().equals(type);
    }

    private static List<String> texts(List<JsonNode> items, String field) {
        return items.stream().map(item -> item.required(field).asString()).toList();
    }
}
