package dev.forewarn.engine.read;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.engine.document.DocumentNode;
import dev.forewarn.engine.document.SourcePosition;
import dev.forewarn.engine.model.Model;
import dev.forewarn.engine.wording.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads OpenAPI 3. Each response, webhook and callback that the service sends is a model. What a request must hold becomes
 * a constraint on its operation's models, so that requiring more is a breaking change.
 */
final class OpenApiReader {

    private static final Set<String> METHODS =
            Set.of("get", "put", "post", "delete", "options", "head", "patch", "trace", "query");

    private final ApiDocument api;
    private final Map<String, SourcePosition> named = new HashMap<>();

    private OpenApiReader(ApiDocument api) {
        this.api = api;
    }

    static ContractDraft read(ReadingContext context, DocumentNode root) {
        ApiDocument api = new ApiDocument(context, ContractFormat.OPENAPI, root);
        api.readHead("openapi", "3\\.[0-2](\\..*)?", "paths webhooks components");
        new OpenApiReader(api).readModels();
        return api.contract;
    }

    private void readModels() {
        for (DocumentNode server : DocumentNode.itemsOf(api.root.get("servers"))) {
            String url = requireNonNullElse(server.text("url"), "");
            if (FileNames.isUrl(url) && !ServerReader.isNonProduction(url + " " + server.text("description"))) {
                api.contract.locations.add("api:" + url.strip().replaceFirst("/$", ""));
            }
        }
        api.members(api.root, "paths").forEach((path, written) -> {
            DocumentNode item = api.resolved(written);
            // Clients never send a path parameter's name, so renaming it must not rename the model.
            String route = path.replaceAll("\\{[^{}]*}", "*");
            operationsOf(item).forEach((method, operation) -> operation(method + " " + route, operation, item));
        });
        api.named(api.root, "webhooks").forEach((name, item) -> outgoingRequests("webhook " + name, item));
        DocumentNode components = api.root.get("components");
        if (named.isEmpty() && components != null) {
            api.named(components, "schemas")
                    .forEach((name, schema) -> add(api.model(name, schema.place(), List.of(schema))));
        }
    }

    private void operation(String name, DocumentNode operation, DocumentNode item) {
        List<DocumentNode> parameters = Stream.of(item, operation)
                .flatMap(holder -> DocumentNode.itemsOf(holder.get("parameters")).stream())
                .map(api::resolved)
                .toList();
        DocumentNode body = operation.get("requestBody");
        Set<String> requirements = requirements(parameters, body == null ? null : api.resolved(body));
        MappingReader section = MappingReader.open(api.context, operation);
        section.skip("responses callbacks parameters requestBody");
        boolean deprecated = section.flag("deprecated");
        Map<String, String> notes = section.rest("");
        if (!parameters.isEmpty()) {
            notes.put("parameters", api.textOf(new DocumentNode.Sequence(operation.place(), parameters)));
        }
        if (body != null) {
            notes.put("requestBody", api.textOf(body));
        }
        List<FieldDraft> successes = new ArrayList<>();
        List<FieldDraft> failures = new ArrayList<>();
        api.members(operation, "responses").forEach((status, written) -> {
            DocumentNode response = api.resolved(written);
            boolean success = status.matches("[23].*");
            if (success || !api.members(response, "content").isEmpty()) {
                (success ? successes : failures).addAll(bodies(name + " " + status, response));
            }
        });
        if (successes.isEmpty()) {
            successes.addAll(failures.isEmpty() ? List.of(api.model(name, operation.place(), List.of())) : failures);
            failures.clear();
        }
        for (FieldDraft model : successes) {
            requirements.forEach(requirement -> model.constrain("requires " + requirement, "true"));
            model.deprecated |= deprecated;
            notes.forEach((key, json) -> model.notes.put("operation." + key, json));
            add(model);
        }
        failures.forEach(this::add);
        api.named(operation, "callbacks")
                .forEach((callback, targets) -> api.members(targets)
                        .values()
                        .forEach(target -> outgoingRequests(uniqueName(name + " callback " + callback), target)));
    }

    /** Reads the requests that the service itself sends: a webhook or a callback. */
    private void outgoingRequests(String name, DocumentNode item) {
        named.putIfAbsent(name, item.place());
        operationsOf(api.resolved(item))
                .forEach((method, operation) -> bodies(
                                name + " " + method,
                                api.resolved(requireNonNullElse(operation.get("requestBody"), operation)))
                        .forEach(this::add));
    }

    private String uniqueName(String name) {
        return named.containsKey(name)
                ? name + " "
                        + named.keySet().stream()
                                .filter(other -> other.startsWith(name))
                                .count()
                : name;
    }

    private Set<String> requirements(List<DocumentNode> parameters, @Nullable DocumentNode body) {
        Map<String, Boolean> required = new TreeMap<>();
        for (DocumentNode parameter : parameters) {
            String place = parameter.text("in");
            String name = String.valueOf(parameter.text("name"));
            required.put(
                    place + " " + ("header".equals(place) ? name.toLowerCase(Locale.ROOT) : name),
                    !"path".equals(place) && "true".equalsIgnoreCase(parameter.text("required")));
        }
        if (body != null) {
            required.put("a body", "true".equalsIgnoreCase(body.text("required")));
            api.members(body, "content").values().stream()
                    .flatMap(media -> schemaOf(media).stream())
                    .flatMap(schema -> api.partsOf(schema).all("required").stream())
                    .filter(DocumentNode.Sequence.class::isInstance)
                    .flatMap(names -> DocumentNode.itemsOf(names).stream())
                    .forEach(name -> required.put(
                            "body property " + (name instanceof DocumentNode.Scalar text ? text.text() : ""), true));
        }
        required.values().removeIf(isRequired -> !isRequired);
        return required.keySet();
    }

    /** Makes a model for each media type. The JSON one, or else the first, is named without its media type. */
    private List<FieldDraft> bodies(String name, DocumentNode message) {
        SortedMap<String, DocumentNode> content = api.members(message, "content");
        if (content.isEmpty()) {
            return List.of(api.model(name, message.place(), List.of()));
        }
        String main = content.containsKey("application/json")
                ? "application/json"
                : content.keySet().stream()
                        .filter(type -> type.contains("json"))
                        .findFirst()
                        .orElse(content.firstKey());
        return content.entrySet().stream()
                .map(media -> api.model(
                        media.getKey().equals(main) ? name : name + " " + media.getKey(),
                        message.place(),
                        schemaOf(media.getValue())))
                .toList();
    }

    private List<DocumentNode> schemaOf(DocumentNode written) {
        DocumentNode media = api.resolved(written);
        return Stream.ofNullable(SharedKeywords.first(media.get("schema"), media.get("itemSchema")))
                .toList();
    }

    private Map<String, DocumentNode> operationsOf(DocumentNode item) {
        Map<String, DocumentNode> operations = new TreeMap<>();
        api.members(item).forEach((key, operation) -> {
            if (METHODS.contains(key)) {
                operations.put(key.toUpperCase(Locale.ROOT), operation);
            } else if (!key.matches("summary|description|servers|parameters")) {
                api.context.warn(operation.place(), "unknown key '" + key + "'" + Spelling.suggest(key, METHODS));
            }
        });
        return operations;
    }

    private void add(FieldDraft model) {
        SourcePosition other = named.putIfAbsent(model.name, model.place);
        if (other != null) {
            api.context.error(
                    model.place, "'" + model.name + "' is declared twice; it is also on line " + other.line());
        }
        api.contract.models.add(new Model(model.build(), true, api.contract.locations));
    }
}
