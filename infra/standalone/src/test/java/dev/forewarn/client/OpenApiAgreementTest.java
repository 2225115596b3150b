package dev.forewarn.client;

import static dev.forewarn.client.SchemaComparison.Direction.REQUEST;
import static dev.forewarn.client.SchemaComparison.Direction.RESPONSE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.client.ClientCalls.Call;
import dev.forewarn.standalone.TestSite;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.util.ClassUtils;
import org.springframework.web.util.UriComponentsBuilder;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Holds the Java client against the served OpenAPI document. Methods and records are found by reflection, so new ones are covered. */
class OpenApiAgreementTest {

    private static final JsonNode DOCUMENT =
            TestSite.ADMIN.get("//v3/api-docs").expect(200).json();
    private static final String BUNDLE = "application/vnd.forewarn.bundle+json";

    /** These never travel over {@code /api/v1}: two are internal, and Confluent's API is not in the document. */
    private static final List<Class<?>> OUTSIDE_THE_DOCUMENT =
            List.of(Route.class, TopicReporter.class, SchemaRegistry.class);

    private final SchemaComparison comparison = new SchemaComparison(DOCUMENT);

    @Test
    void everyRecordFitsTheSchemaOfEachRouteThatUsesIt() throws ReflectiveOperationException {
        for (Samples samples : Samples.values()) {
            ClientCalls.with(samples).forEach(this::compare);
        }

        assertThat(comparison.differences).isEmpty();
        assertThat(recordsOfTheClient())
                .hasSizeGreaterThan(90)
                .filteredOn(type -> !comparison.comparedRecords.contains(type))
                .as("records that no route uses")
                .isEmpty();
    }

    @Test
    void aWrongNameTypeOrNullnessIsFound() {
        record WrongBlocker(String mesage, int reason, String team) {}
        record WrongSubscription(@Nullable List<Integer> majors) {}

        comparison.compare("answer", new WrongBlocker("", 1, ""), DOCUMENT.at("/components/schemas/Blocker"), RESPONSE);
        comparison.compare(
                "body", new WrongSubscription(null), DOCUMENT.at("/components/schemas/SubscriptionRequest"), REQUEST);

        assertThat(comparison.differences)
                .containsExactly(
                        "answer.mesage is not in the document",
                        "answer.reason is a Integer, and the document says string",
                        "answer.team may be null, and is not @Nullable",
                        "body.majors is required, and may not be sent");
    }

    private void compare(Call call) {
        String where = call.method().getDeclaringClass().getSimpleName() + "."
                + call.method().getName();
        JsonNode operation = operationOf(call);
        if (operation.isMissingNode()) {
            comparison.differences.add(where + " calls no route: " + call.verb() + " "
                    + call.route().path());
            return;
        }
        compareQuery(where, call, operation);
        Object body = call.body();
        if (body != null && !body.equals(Map.of())) {
            JsonNode content = operation
                    .at("/requestBody/content")
                    .path(body instanceof ContractFiles ? BUNDLE : "application/json");
            comparison.compare(where + " body", body, content.path("schema"), REQUEST);
        }
        if (call.answer() != null) {
            JsonNode success = operation
                    .path("responses")
                    .propertyStream()
                    .filter(response -> response.getKey().startsWith("2"))
                    .findFirst()
                    .orElseThrow()
                    .getValue();
            JsonNode schema = success.path("content").path(call.accept()).path("schema");
            // A method may gather several pages into a record of its own.
            JavaType returned = Transport.JSON.constructType(call.method().getGenericReturnType());
            Stream.of(call.answer(), returned)
                    .filter(JavaType::isRecordType)
                    .forEach(type -> comparison.compare(where + " answer", Samples.FULL.of(type), schema, RESPONSE));
        }
    }

    private void compareQuery(String where, Call call, JsonNode operation) {
        Map<String, String> sent = UriComponentsBuilder.fromUriString(
                        call.route().query())
                .build()
                .getQueryParams()
                .toSingleValueMap();
        Map<String, String> unknown = new HashMap<>(sent);
        for (JsonNode parameter : operation.path("parameters")) {
            if (!parameter.path("in").asString().equals("query")) {
                continue;
            }
            String name = parameter.path("name").asString();
            String value = unknown.remove(name);
            if (value == null ? parameter.path("required").asBoolean(false) : !fits(value, parameter.path("schema"))) {
                comparison.differences.add(
                        "%s sends %s=%s, and the document says %s".formatted(where, name, value, parameter));
            }
        }
        unknown.keySet().forEach(name -> comparison.differences.add(where + " ?" + name + " is not in the document"));
        for (Object argument : call.arguments()) {
            if (argument instanceof Record
                    && Arrays.stream(argument.getClass().getRecordComponents())
                            .map(RecordComponent::getName)
                            .allMatch(sent::containsKey)) {
                comparison.comparedRecords.add(argument.getClass());
            }
        }
    }

    private static boolean fits(String value, JsonNode schema) {
        String types = schema.path("type").toString();
        return types.contains("integer") == value.matches("\\d+")
                && types.contains("boolean") == value.equals("true")
                && (!schema.path("format").asString("").equals("date-time") || value.startsWith("1970-"));
    }

    /** A fixed segment wins over a variable, as it does on the server. */
    private static JsonNode operationOf(Call call) {
        String verb = call.verb().toLowerCase(Locale.ROOT);
        return DOCUMENT.path("paths")
                .propertyStream()
                .filter(path -> path.getValue().has(verb)
                        && ("/api/v1" + call.route().path())
                                .matches(path.getKey().replaceAll("\\{\\w+}", "[^/]+")))
                .min(Comparator.comparingLong(
                        path -> path.getKey().chars().filter(c -> c == '{').count()))
                .map(path -> path.getValue().path(verb))
                .orElse(MissingNode.getInstance());
    }

    private static List<Class<?>> recordsOfTheClient() {
        ClassPathScanningCandidateComponentProvider scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.addIncludeFilter((type, factory) ->
                Record.class.getName().equals(type.getClassMetadata().getSuperClassName()));
        return scanner.findCandidateComponents(Forewarn.class.getPackageName()).stream()
                .<Class<?>>map(found -> ClassUtils.resolveClassName(String.valueOf(found.getBeanClassName()), null))
                .filter(type -> type.getProtectionDomain().equals(Forewarn.class.getProtectionDomain()))
                .filter(type -> !OUTSIDE_THE_DOCUMENT.contains(type.getNestHost()))
                .toList();
    }
}
