package dev.forewarn.engine.model;

import dev.forewarn.engine.wire.WireSchema;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One version of a contract, whatever file it came from.
 *
 * @param format the file's format: {@code odcs}, {@code dcs}, {@code data-contracts/v1}, {@code dbt}, {@code avro},
 *     {@code json-schema} or {@code protobuf}
 * @param id as written, like {@code owner}
 * @param proposedSunset the end of life that the file announces
 * @param locations the production topics, tables and paths of all models, such as {@code topic:orders.v1} or {@code
 *     table:db.schema.orders}
 * @param rules the quality rules that belong to no one model
 * @param notes tags, links and the like, as canonical JSON by name
 * @param wire the schema that the data is encoded with, where the contract is or names one
 */
public record DataContract(
        String format,
        @Nullable String id,
        @Nullable Version version,
        @Nullable String owner,
        @Nullable String contact,
        @Nullable String title,
        @Nullable String description,
        DeclaredTerms terms,
        @Nullable Instant proposedSunset,
        Set<String> locations,
        List<ListedConsumer> consumers,
        List<Model> models,
        List<QualityRule> rules,
        List<ServiceLevel> serviceLevels,
        Map<String, String> notes,
        @Nullable WireSchema wire) {

    public DataContract {
        locations = Collections.unmodifiableSet(new TreeSet<>(locations));
        consumers = List.copyOf(consumers);
        models = List.copyOf(models);
        rules = List.copyOf(rules);
        serviceLevels = List.copyOf(serviceLevels);
        notes = Notes.copyOf(notes);
    }

    /** The fields of all models, flattened. */
    public List<FieldEntry> fields() {
        List<FieldEntry> all = new ArrayList<>();
        for (Model model : models) {
            all.addAll(model.fields());
        }
        return Collections.unmodifiableList(all);
    }

    /**
     * The full path of the model or field that a user means. To resolve many, keep a {@link PathIndex}.
     *
     * @see PathIndex#resolve
     */
    public Optional<FieldPath> resolve(String userPath) {
        return new PathIndex(models).resolve(userPath);
    }
}
