package dev.forewarn.engine.read;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.document.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The servers of an ODCS or Data Contract Specification file, and the production locations that they give a model. */
final class Servers {
    private static final Pattern PRODUCTION =
            Pattern.compile("(^|[^a-z])(?<!(non|pre).)(prod|production|prd|live)([^a-z]|$)");
    private static final Pattern REHEARSAL = Pattern.compile(
            "(^|[^a-z])(dev|development|test|testing|stage|staging|stg|qa|uat|sandbox|local|ci|demo|(non|pre).?prod(uction)?)([^a-z]|$)");
    private static final Set<String> STREAMS = Set.of("kafka", "pubsub", "kinesis");

    private final Intake intake;
    private final List<Node> production;

    /** @param servers mappings in ODCS's shape, each with its name under the key "server" */
    Servers(Intake intake, List<Node> servers) {
        this.intake = intake;
        List<Node> marked =
                servers.stream().filter(server -> is(PRODUCTION, server)).toList();
        production = marked.isEmpty()
                ? servers.stream().filter(server -> !is(REHEARSAL, server)).toList()
                : marked;
    }

    /** The locations that servers name outright, whatever the models. */
    Set<String> shared() {
        Set<String> locations = new HashSet<>();
        for (Node server : production) {
            String topic = Keywords.first(server.text("topic"), server.text("stream"));
            String path = Keywords.first(server.text("location"), server.text("path"));
            if (topic != null) {
                locations.add("topic:" + topic.strip());
            } else if (path != null
                    && !path.contains("{model}")
                    && qualifier(server).isEmpty()) {
                locations.add("path:" + path.strip());
            }
        }
        return locations;
    }

    Set<String> of(FieldDraft model, boolean topic) {
        String name = requireNonNullElse(model.physicalName, model.name);
        Set<String> locations = shared();
        for (Node server : production) {
            String path = Keywords.first(server.text("location"), server.text("path"));
            String type = requireNonNullElse(server.text("type"), "").toLowerCase(Locale.ROOT);
            if (server.text("topic") != null || server.text("stream") != null) {
                continue;
            }
            if (STREAMS.contains(type)) {
                locations.add("topic:" + name);
            } else if (!qualifier(server).isEmpty()) {
                locations.add(table(name.contains(".") ? name : qualifier(server) + name));
            } else if (path != null && path.contains("{model}")) {
                intake.charge(model.place, (long) path.length() * name.length());
                locations.add("path:" + path.strip().replace("{model}", name));
            }
        }
        if (locations.isEmpty() && model.physicalName != null) {
            locations.add(topic ? "topic:" + name : table(name));
        }
        intake.charge(model.place, production.size());
        locations.forEach(location -> intake.charge(model.place, 64L + location.length()));
        return locations;
    }

    /** Whether a server's name or description says that it is not production. */
    static boolean isRehearsal(String label) {
        String words = label.toLowerCase(Locale.ROOT);
        return !PRODUCTION.matcher(words).find()
                && (words.contains("localhost") || REHEARSAL.matcher(words).find());
    }

    static String table(String qualifiedName) {
        return "table:" + qualifiedName.replaceAll("[\"`\\[\\]]", "").toLowerCase(Locale.ROOT);
    }

    private static String qualifier(Node server) {
        StringBuilder qualifier = new StringBuilder();
        for (String key : List.of("project", "catalog", "database", "serviceName", "dataset", "schema")) {
            String part = server.text(key);
            if (part != null) {
                qualifier.append(part.strip()).append('.');
            }
        }
        return qualifier.toString();
    }

    private static boolean is(Pattern words, Node server) {
        String label = Keywords.first(server.text("environment"), server.text("server"));
        return label != null && words.matcher(label.toLowerCase(Locale.ROOT)).find();
    }
}
