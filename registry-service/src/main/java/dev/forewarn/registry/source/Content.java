package dev.forewarn.registry.source;

import dev.forewarn.engine.change.Changes;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.Step;
import dev.forewarn.platform.consumer.FieldNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The model of a contract's files, under the hash that events know them by. */
public record Content(String hash, DataContract model) {

    /** Whether both say the same, however they are laid out. */
    public boolean sameAs(Content other) {
        return hash.equals(other.hash) || Changes.compare(model, other.model).step() == Step.NONE;
    }

    public FieldNames fieldNames() {
        return new FieldNames(fieldPaths());
    }

    /** The models that each location serves. Empty where there is only one model. */
    public Map<String, List<String>> modelsByLocation() {
        Map<String, List<String>> served = new TreeMap<>();
        if (model.models().size() > 1) {
            model.models()
                    .forEach(one -> one.locations()
                            .forEach(location -> served.computeIfAbsent(location, key -> new ArrayList<>())
                                    .add(one.path().toString())));
        }
        return served;
    }

    public List<String> fieldPaths() {
        return model.fields().stream().map(field -> field.path().toString()).toList();
    }
}
