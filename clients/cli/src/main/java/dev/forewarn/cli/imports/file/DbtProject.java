package dev.forewarn.cli.imports.file;

import dev.forewarn.events.id.InvalidNameException;
import dev.forewarn.events.id.TeamId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a dbt manifest says of contracted models, and of who depends on them. */
final class DbtProject {

    /**
     * One version of a contracted model.
     *
     * @param version none where the model has no versions
     * @param sunset its {@code deprecation_date}
     */
    record Contracted(
            String node,
            String name,
            @Nullable String version,
            @Nullable String sunset) {}

    /** @param team none where the manifest does not say */
    record Dependant(@Nullable String team, String name) {}

    private final JsonNode manifest;
    private final Map<String, List<Dependant>> dependants = new HashMap<>();

    DbtProject(JsonNode manifest) {
        this.manifest = manifest;
        Stream.concat(
                        models().map(Map.Entry::getValue),
                        manifest.path("exposures").valueStream())
                .forEach(node -> node.at("/depends_on/nodes")
                        .forEach(id -> dependants
                                .computeIfAbsent(id.asString(""), key -> new ArrayList<>())
                                .add(new Dependant(
                                        teamOf(node), node.path("name").asString("")))));
    }

    /** The project's own models whose contract is enforced, by name, each with its versions in rising order. */
    Map<String, List<Contracted>> contracted() {
        String project = manifest.at("/metadata/project_name").asString("");
        return models().filter(entry -> project.isEmpty()
                        || entry.getValue()
                                .path("package_name")
                                .asString(project)
                                .equals(project))
                .filter(entry ->
                        entry.getValue().at("/config/contract/enforced").asBoolean(false)
                                || entry.getValue().at("/contract/enforced").asBoolean(false))
                .map(entry -> new Contracted(
                        entry.getKey(),
                        entry.getValue().path("name").asString(""),
                        text(entry.getValue().path("version")),
                        text(entry.getValue().path("deprecation_date"))))
                .sorted(Comparator.comparing((Contracted model) ->
                                String.valueOf(model.version()).length())
                        .thenComparing(model -> String.valueOf(model.version())))
                .collect(Collectors.groupingBy(Contracted::name, TreeMap::new, Collectors.toList()));
    }

    /** Returns the models and exposures of other groups that read this model directly. */
    List<Dependant> dependantsOf(Contracted model) {
        String own = idOf(teamOf(manifest.path("nodes").path(model.node())));
        return dependants.getOrDefault(model.node(), List.of()).stream()
                .filter(dependant -> !Objects.equals(idOf(dependant.team()), own)
                        && !dependant.name().equals(model.name()))
                .toList();
    }

    private Stream<Map.Entry<String, JsonNode>> models() {
        return manifest.path("nodes")
                .propertyStream()
                .filter(entry ->
                        entry.getValue().path("resource_type").asString("").equals("model"));
    }

    /** Reads the team from the node's meta, or else its group, as for a model's owner. An exposure may have only its owner's name. */
    private static @Nullable String teamOf(JsonNode node) {
        return Stream.of(
                        "/config/meta/owner",
                        "/meta/owner",
                        "/config/meta/team",
                        "/meta/team",
                        "/config/meta/owner/name",
                        "/meta/owner/name",
                        "/group",
                        "/config/group",
                        "/owner/name")
                .flatMap(pointer -> Stream.ofNullable(text(node.at(pointer))))
                .findFirst()
                .orElse(null);
    }

    /** The group {@code finance} and the owner "Finance" are one team. A name that gives no id stays as it is. */
    private static @Nullable String idOf(@Nullable String team) {
        try {
            return team == null ? null : TeamId.named(team).value();
        } catch (InvalidNameException reportedOnSubscribing) {
            return team;
        }
    }

    private static @Nullable String text(JsonNode node) {
        return (node.isString() || node.isNumber()) && !node.asString().isBlank() ? node.asString() : null;
    }
}
