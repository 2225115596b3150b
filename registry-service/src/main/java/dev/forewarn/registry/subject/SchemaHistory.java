package dev.forewarn.registry.subject;

import static java.util.Objects.requireNonNull;

import dev.forewarn.engine.change.Changes;
import dev.forewarn.engine.change.Comparison;
import dev.forewarn.engine.change.Options;
import dev.forewarn.engine.change.Rule;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.FieldPath;
import dev.forewarn.engine.model.Model;
import dev.forewarn.engine.subject.Conformance;
import dev.forewarn.engine.wire.SchemaFormat;
import dev.forewarn.engine.wire.WireSchema;
import dev.forewarn.events.Finding;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.EngineMapper;
import dev.forewarn.registry.contract.Major;
import dev.forewarn.registry.contract.TermsPolicy;
import dev.forewarn.registry.subject.SubjectRoles.Role;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Holds a schema to all that its topic has carried before, which a contract that lists its own fields cannot see. */
@Component
class SchemaHistory {
    private final SchemaModels models;
    private final Subjects subjects;
    private final SubjectList list;
    private final TermsPolicy policy;

    SchemaHistory(SchemaModels models, Subjects subjects, SubjectList list, TermsPolicy policy) {
        this.models = models;
        this.subjects = subjects;
        this.list = list;
        this.policy = policy;
    }

    /** @param newMajor whether they have their new major already, and so count only if they hurt someone */
    record Breaks(List<Finding> findings, @Nullable String levelFailure, boolean newMajor) {
        static final Breaks NONE = new Breaks(List.of(), null, false);
    }

    Breaks brokenBy(DataContract schema, Role role, Held held, Contract contract, Major major) {
        return new Trial(schema, role, held, contract, major).breaks();
    }

    /** One schema against one major. */
    private final class Trial {
        private final DataContract schema;
        private final Role role;
        private final Held held;
        private final Contract contract;
        private final Major major;
        private final Binding binding;
        private final DataContract promised;

        Trial(DataContract schema, Role role, Held held, Contract contract, Major major) {
            this.schema = schema;
            this.role = role;
            this.held = held;
            this.contract = contract;
            this.major = major;
            this.binding = new Binding(held.name(), contract);
            this.promised = models.of(major.latest());
        }

        Breaks breaks() {
            List<SubjectVersion> own = ofMajor(held.state().versions(false), major);
            if (role == Role.DESCRIBED
                    && SchemaModels.namesSchema(promised)
                    && own.stream().allMatch(this::wasNamed)) {
                // The contract's versions hold these very schemas, and the new one is compared with those.
                return Breaks.NONE;
            }
            List<DataContract> earlier = own.isEmpty() ? elsewhereOnTheTopic() : modelsOf(own);
            if (earlier.isEmpty()) {
                return otherEncoding().orElseGet(this::unannounced);
            }
            Comparison comparison = Changes.compare(
                    earlier, schema, new Options(promised.terms().over(policy.defaults()), false));
            return new Breaks(breaking(comparison), comparison.levelFailure(), false);
        }

        private boolean wasNamed(SubjectVersion version) {
            return SchemaModels.namesSchema(models.of(SchemaModels.editionOf(version, contract)));
        }

        /** A producer that changes its naming strategy writes to the same consumers under a new subject. */
        private List<DataContract> elsewhereOnTheTopic() {
            if (role == Role.BESIDE) {
                return SubjectRoles.variantOf(promised, schema).stream()
                        .map(variant ->
                                schema.withModels(List.of(new Model(variant.named(Model.UNNAMED), false, Set.of()))))
                        .toList();
            }
            Optional<FieldPath> model =
                    modelFor(schema).map(Conformance::followed).map(Model::path);
            return binding.topic().stream()
                    .flatMap(topic ->
                            Stream.concat(Stream.of(new SubjectName(topic + "-value")), list.ofTopic(topic).stream()))
                    .filter(name -> !name.equals(held.name()) && !name.value().endsWith("-key"))
                    .map(name -> modelsOf(ofMajor(subjects.get(name).versions(false), major)))
                    .filter(others -> !others.isEmpty()
                            && modelFor(others.get(others.size() - 1))
                                    .filter(Conformance::met)
                                    .map(conformance -> conformance.followed().path())
                                    .equals(model))
                    .findFirst()
                    .orElse(List.of());
        }

        /** Any version of the major may have linked a schema. */
        private Optional<Breaks> otherEncoding() {
            SchemaFormat format = requireNonNull(schema.wire()).format();
            return major.editions().stream()
                    .map(edition -> models.of(edition).wire())
                    .filter(Objects::nonNull)
                    .map(WireSchema::format)
                    .reduce((older, newer) -> newer)
                    .filter(linked -> role == Role.DESCRIBED && linked != format)
                    .map(linked -> new Breaks(
                            List.of(),
                            "The contract's schema is in %s, and this is %s.".formatted(linked, format),
                            false));
        }

        /** For a major's first schema: what it breaks of the replaced major's, that the proposal gave no notice of. */
        private Breaks unannounced() {
            Major replaced = held.state().all().stream()
                    .flatMap(version -> version.majorOf(contract).stream())
                    .filter(one -> !one.live())
                    .reduce((lower, higher) -> higher)
                    .orElse(null);
            List<DataContract> earlier =
                    replaced == null ? List.of() : modelsOf(ofMajor(held.state().all(), replaced));
            if (replaced == null || earlier.isEmpty()) {
                return Breaks.NONE;
            }
            List<Finding> announced = EngineMapper.INSTANCE.map(Changes.compareWithMajors(
                            models.promisesOf(contract, replaced), promised, new Options(policy.defaults(), false))
                    .findings());
            List<Finding> found = EngineMapper.INSTANCE.map(
                    Changes.compare(earlier, schema, Options.DEFAULTS).findings());
            Optional<Model> served = served();
            return new Breaks(
                    found.stream()
                            .filter(Finding::breaking)
                            .filter(finding -> announced.stream()
                                    .noneMatch(notice -> role == Role.DESCRIBED
                                            ? covers(notice, within(served, finding))
                                            : coversKey(notice, finding)))
                            .map(finding -> within(served, finding))
                            .toList(),
                    null,
                    true);
        }

        private List<Finding> breaking(Comparison comparison) {
            Optional<Model> served = served();
            return EngineMapper.INSTANCE.map(comparison.findings()).stream()
                    .filter(Finding::breaking)
                    .map(finding -> within(served, finding))
                    .toList();
        }

        private Optional<Model> served() {
            return role == Role.DESCRIBED ? modelFor(schema).map(Conformance::followed) : Optional.empty();
        }

        private Optional<Conformance> modelFor(DataContract bare) {
            return SchemaModels.conformance(binding, promised, bare, Set.of());
        }

        private List<SubjectVersion> ofMajor(List<SubjectVersion> versions, Major wanted) {
            return versions.stream()
                    .filter(version ->
                            version.majorOf(contract).filter(wanted::equals).isPresent())
                    .toList();
        }

        private List<DataContract> modelsOf(List<SubjectVersion> versions) {
            return versions.stream()
                    .flatMap(version -> models.of(version).stream())
                    .toList();
        }
    }

    private static boolean covers(Finding announced, Finding found) {
        if (!announced.breaking() && !announced.rule().equals(Rule.FIELD_ADDED.id())) {
            return false;
        }
        if (announced.path() == null || found.path() == null) {
            return announced.path() == null && announced.breaking();
        }
        FieldPath path = FieldPath.parse(found.path());
        return FieldPath.parse(announced.path()).overlaps(path) || found.path().equals(announced.after());
    }

    /** A contract has no schema for a key. It announces a new one by its primary key, or by the field of that name. */
    private static boolean coversKey(Finding announced, Finding found) {
        return announced.rule().equals(Rule.KEY_CHANGED.id())
                || (announced.breaking()
                        && announced.path() != null
                        && innerPath(announced).equals(innerPath(found)));
    }

    /** A finding about a bare schema, with the path that the contract's consumers know. Without a model it is about all. */
    private static Finding within(Optional<Model> model, Finding finding) {
        String inner = innerPath(finding);
        String path = inner.isEmpty()
                ? null
                : model.map(served -> served.path() + "." + inner).orElse(null);
        return new Finding(
                finding.rule(),
                finding.severity(),
                path,
                finding.before(),
                finding.after(),
                finding.message(),
                finding.advice(),
                finding.undecodable());
    }

    private static String innerPath(Finding finding) {
        return finding.path() == null ? "" : FieldPath.parse(finding.path()).withoutModel();
    }
}
