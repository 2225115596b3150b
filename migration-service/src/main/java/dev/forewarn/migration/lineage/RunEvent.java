package dev.forewarn.migration.lineage;

import static java.util.Objects.requireNonNull;

import dev.forewarn.migration.read.ReaderNames;
import dev.forewarn.platform.decision.Refusal;
import dev.forewarn.platform.web.Instants;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What one OpenLineage event says was read. All else in it is passed over, so that any producer's facets are accepted.
 *
 * @param job written {@code namespace:name}
 */
record RunEvent(String job, Instant at, List<Input> inputs) {

    /**
     * @param locations all names of the dataset: its tables, then its own
     * @param fields the columns that the outputs were made from; none unless each output has column lineage, and some names it
     */
    record Input(List<String> locations, @Nullable List<String> fields) {}

    /** Nothing for a job event or a dataset event, which describe things and tell of no run. */
    static Optional<RunEvent> in(JsonNode event) {
        if (!event.has("run") && (event.has("job") || event.has("dataset"))) {
            return Optional.empty();
        }
        Dataset job = Dataset.in(event.path("job"))
                .orElseThrow(() -> invalid("An OpenLineage run event is an object with 'run' and 'job.name'."));
        String name = job.namespace().isEmpty() ? job.name() : job.namespace() + ":" + job.name();
        return Optional.of(new RunEvent(ReaderNames.fitted(name), timeOf(event), inputsOf(event)));
    }

    private static Instant timeOf(JsonNode event) {
        JsonNode time = event.path("eventTime");
        try {
            return Instants.parse(time.isString() ? time.asString() : "");
        } catch (DateTimeException e) {
            throw invalid("'eventTime' must be a time in ISO 8601, such as 2031-03-09T12:00:00Z.");
        }
    }

    private static List<Input> inputsOf(JsonNode event) {
        Map<Dataset, Set<String>> columns = columnsIn(event);
        Set<Dataset> unlisted = new LinkedHashSet<>(columns.keySet());
        // An output without column lineage may be made from any column.
        boolean complete = listAt(event, "outputs")
                .valueStream()
                .noneMatch(output -> usesIn(output).isEmpty());
        List<Input> inputs = new ArrayList<>();
        for (JsonNode input : listAt(event, "inputs")) {
            Dataset dataset = Dataset.in(input).orElseThrow(() -> invalid("Each of 'inputs' must have a 'name'."));
            Map<Dataset, String> names = namesOf(dataset, input);
            Set<String> used = new TreeSet<>();
            for (Dataset name : names.keySet()) {
                used.addAll(columns.getOrDefault(name, Set.of()));
                unlisted.remove(name);
            }
            inputs.add(new Input(List.copyOf(names.values()), used.isEmpty() || !complete ? null : List.copyOf(used)));
        }
        for (Dataset dataset : unlisted) {
            inputs.add(new Input(
                    List.of(dataset.location()), complete ? List.copyOf(requireNonNull(columns.get(dataset))) : null));
        }
        return inputs;
    }

    /** Spark names a table by its storage path, and gives the table's name in a symlink. */
    private static Map<Dataset, String> namesOf(Dataset dataset, JsonNode input) {
        Map<Dataset, String> names = new LinkedHashMap<>();
        for (JsonNode link : input.at("/facets/symlinks/identifiers")) {
            boolean table =
                    link.path("type").isString() && link.path("type").asString().equalsIgnoreCase("TABLE");
            Dataset.in(link).ifPresent(alias -> names.put(alias, table ? alias.table() : alias.location()));
        }
        names.putIfAbsent(dataset, dataset.location());
        return names;
    }

    /** Column lineage sits on the outputs. Its {@code dataset} list holds the columns of filters, joins and sorts. */
    private static List<JsonNode> usesIn(JsonNode output) {
        List<JsonNode> uses = new ArrayList<>();
        JsonNode lineage = output.at("/facets/columnLineage");
        lineage.path("fields").forEach(field -> field.path("inputFields").forEach(uses::add));
        lineage.path("dataset").forEach(uses::add);
        return uses;
    }

    private static Map<Dataset, Set<String>> columnsIn(JsonNode event) {
        List<JsonNode> uses = listAt(event, "outputs")
                .valueStream()
                .flatMap(output -> usesIn(output).stream())
                .toList();
        Map<Dataset, Set<String>> columns = new LinkedHashMap<>();
        for (JsonNode use : uses) {
            if (use.path("field").isString()) {
                Dataset.in(use)
                        .ifPresent(dataset -> columns.computeIfAbsent(dataset, key -> new TreeSet<>())
                                .add(use.path("field").asString()));
            }
        }
        return columns;
    }

    private static JsonNode listAt(JsonNode event, String name) {
        if (event.hasNonNull(name) && !event.path(name).isArray()) {
            throw invalid("'%s' must be a list.".formatted(name));
        }
        return event.path(name);
    }

    private static Refusal invalid(String detail) {
        return Refusal.invalid("invalid-input", detail);
    }
}
