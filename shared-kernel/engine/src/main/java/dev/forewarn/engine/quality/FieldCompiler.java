package dev.forewarn.engine.quality;

import dev.forewarn.engine.document.JsonWriter;
import dev.forewarn.engine.model.Constraints;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.Field;
import dev.forewarn.engine.model.Model;
import dev.forewarn.engine.model.QualityRule;
import dev.forewarn.engine.model.TypeKind;
import dev.forewarn.engine.schema.AvroSchema;
import dev.forewarn.engine.wire.protobuf.ProtoForms;
import dev.forewarn.model.FieldPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Compiles a model's fields. */
final class FieldCompiler {
    static final String REQUIRED = "required";

    private final DataContract contract;
    private final SchemaOrigin origin;
    private final CheckCollector checks;
    private final boolean othersAreJudged;
    private final Map<String, CompiledField> enclosing = new HashMap<>();

    /** @param othersAreJudged whether {@code FullSchemaCheck} covers the constraints that have no test here */
    FieldCompiler(DataContract contract, CheckCollector checks, boolean othersAreJudged) {
        this.contract = contract;
        this.origin = SchemaOrigin.of(contract);
        this.checks = checks;
        this.othersAreJudged = othersAreJudged || origin == SchemaOrigin.PROTOBUF;
    }

    CompiledField of(Model model) {
        CompiledField shape = shape(RuleScope.of(contract, model));
        if (contract.wire() instanceof AvroSchema avro && contract.models().size() == 1) {
            shape.readAvroAs(avro.schema());
        }
        return shape;
    }

    private CompiledField shape(RuleScope site) {
        Field field = site.field();
        ValueConverter typing = site.typing();
        CompiledField shape = new CompiledField(field.name(), typing, typeCheck(site, typing));
        demand(shape, site, typing);
        String typeName = field.identity().typeName();
        if (field.identity().recursive() && enclosing.containsKey(typeName)) {
            shape.repeat(enclosing.get(typeName));
            return shape;
        }
        boolean entered = typeName != null && enclosing.putIfAbsent(typeName, shape) == null;
        List<CompiledField> inside = field.children().stream()
                .map(child -> shape(site.inside(child)))
                .toList();
        if (entered) {
            enclosing.remove(typeName);
        }
        switch (field.kind()) {
            case ARRAY, MAP -> inside.forEach(shape::holdMany);
            case UNION -> shape.offer(inside);
            case OBJECT ->
                shape.hold(
                        inside,
                        origin == SchemaOrigin.PROTOBUF ? ProtoForms::usualJsonName : Function.identity(),
                        isClosed(field.constraints())
                                ? checks.structural(site.path(), "closed", "must have only the declared fields")
                                : null);
            default -> {}
        }
        return shape;
    }

    /** An object with {@code patternProperties} is not treated as closed, since the names that match are not among its fields. */
    private static boolean isClosed(Constraints constraints) {
        return constraints.closed() && !constraints.others().containsKey("patternProperties");
    }

    private Check typeCheck(RuleScope site, ValueConverter typing) {
        TypeKind kind = site.field().kind();
        if (kind == TypeKind.UNKNOWN || kind == TypeKind.ANY || kind == TypeKind.OTHER) {
            // These types accept every value, so the check goes to a throwaway collector and is not listed.
            return new CheckCollector().ofSchema(site.path(), "type", typing.promise());
        }
        // JSON Schema does not assert time formats, so the full schema check must not overrule this one.
        return kind.isTemporal()
                ? checks.ofSchema(site.path(), "type", typing.promise())
                : checks.structural(site.path(), "type", typing.promise());
    }

    private void demand(CompiledField shape, RuleScope site, ValueConverter typing) {
        Field field = site.field();
        boolean takesNull = field.kind() == TypeKind.NULL
                || (field.kind() == TypeKind.ANY && field.constraints().values() == null);
        boolean refusesNull = field.key() || (!field.presence().mayBeNull() && !takesNull);
        boolean defaulted = origin == SchemaOrigin.AVRO && field.defaultValue() != null;
        boolean refusesAbsence = field.key() || (!field.presence().mayBeAbsent() && !defaulted);
        Check presence = null;
        if (refusesNull || refusesAbsence) {
            String promise = refusesNull ? "must have a value" : "must be there, if only as null";
            presence = refusesAbsence
                    ? checks.structural(site.path(), REQUIRED, promise)
                    : checks.structural(site.path(), "not-null", "must not be null");
        }
        List<CompiledField.Constraint> constraints = new SchemaConstraints(site, typing, checks).compile();
        if (!othersAreJudged) {
            field.constraints()
                    .others()
                    .forEach((keyword, json) -> checks.notRun(
                            site.path(),
                            keyword,
                            Severity.CRITICAL,
                            keyword + " " + json,
                            "Forewarn has no test for it"));
        }
        shape.demand(refusesAbsence ? presence : null, refusesNull ? presence : null, constraints, probes(site));
    }

    private List<CompiledField.Probe> probes(RuleScope site) {
        List<QualityRule> rules = new ArrayList<>(keys(site.field()));
        rules.addAll(site.field().rules());
        if (site.isRoot() && contract.models().size() == 1) {
            rules.addAll(contract.rules());
        } else if (site.isRoot()) {
            contract.rules().forEach(rule -> RuleCompiler.notRun(rule, site, checks, "it belongs to no one model"));
        }
        List<CompiledField.Probe> probes = new ArrayList<>();
        for (QualityRule rule : rules) {
            try {
                probes.add(checks.compile(rule, site));
            } catch (BadRuleException e) {
                RuleCompiler.notRun(rule, site, checks, e.why());
            }
        }
        return probes;
    }

    /** Turns the schema's primary key and {@code unique} flags into duplicate-value rules. */
    private static List<QualityRule> keys(Field field) {
        List<QualityRule> rules = new ArrayList<>();
        List<String> key = field.children().stream()
                .filter(Field::key)
                .map(child -> FieldPath.of(child.name()).toString())
                .toList();
        if (field.unique()) {
            rules.add(QualityRule.none(QualityRule.DUPLICATE_VALUES, Map.of()).with("critical", Map.of()));
        }
        boolean saidByItsField =
                key.size() == 1 && field.children().stream().anyMatch(child -> child.key() && child.unique());
        if (!key.isEmpty() && field.hasMembers() && !saidByItsField) {
            rules.add(QualityRule.none(QualityRule.DUPLICATE_VALUES, Map.of("properties", JsonWriter.canonical(key)))
                    .with("critical", Map.of("name", JsonWriter.canonical("primary-key"))));
        }
        return rules;
    }
}
