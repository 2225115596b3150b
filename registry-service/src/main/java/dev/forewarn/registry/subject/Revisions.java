package dev.forewarn.registry.subject;

import static java.util.Objects.requireNonNull;

import dev.forewarn.engine.change.Changes;
import dev.forewarn.engine.change.Comparison;
import dev.forewarn.engine.change.Options;
import dev.forewarn.engine.change.Rule;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.FieldPath;
import dev.forewarn.engine.model.Model;
import dev.forewarn.engine.model.Step;
import dev.forewarn.engine.model.Version;
import dev.forewarn.engine.read.Bundle;
import dev.forewarn.engine.read.ContractReader;
import dev.forewarn.engine.read.Reading;
import dev.forewarn.engine.read.Supplied;
import dev.forewarn.engine.subject.Conformance;
import dev.forewarn.engine.subject.SentSchema;
import dev.forewarn.engine.subject.SubjectContracts;
import dev.forewarn.engine.wire.InvalidSchemaException;
import dev.forewarn.engine.wire.WireSchema;
import dev.forewarn.events.Finding;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.Edition;
import dev.forewarn.registry.contract.EngineMapper;
import dev.forewarn.registry.contract.Major;
import dev.forewarn.registry.contract.TermsPolicy;
import dev.forewarn.registry.source.Candidate;
import dev.forewarn.registry.source.ReadingLimits;
import dev.forewarn.registry.source.Sources;
import dev.forewarn.registry.source.Upload;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Works out what a contract would be with a schema. One that names a schema gets the new one in its place. One that
 * lists its own fields gets those that the schema adds, lacks or retypes.
 */
@Component
class Revisions {
    private final Sources sources;
    private final Schemas schemas;
    private final ContractReader reader;
    private final TermsPolicy policy;

    Revisions(Sources sources, Schemas schemas, ReadingLimits limits, TermsPolicy policy) {
        this.sources = sources;
        this.schemas = schemas;
        this.reader = limits.reader();
        this.policy = policy;
    }

    /** The next minor version of a major. Nothing where its latest has all that the schema says. */
    Optional<Candidate> of(Held held, Contract contract, Major major, SentSchema schema) {
        Edition latest = major.latest();
        DataContract model = modelOf(latest);
        Version next = latest.version().next(Step.MINOR);
        if (!namesSchema(model)) {
            return conformance(held, model, schema, standingGaps(held, contract))
                    .filter(conformance -> !conformance.gaps().isEmpty())
                    .map(conformance -> read(SubjectContracts.revised(model, next, conformance.followed()), model));
        }
        if (schema.declaresSameAs(model.wire())) {
            return Optional.empty();
        }
        return Optional.of(read(
                        SubjectContracts.revised(sources.upload(latest.source()).bundle(), next, schema), model))
                .filter(candidate -> Changes.compare(model, candidate.model()).step() != Step.NONE);
    }

    /**
     * The breaking changes from the subject's schemas, which a contract that lists its own fields cannot see.
     *
     * @param newMajor whether they have their new major already, and so count only if they hurt someone
     */
    record Breaks(List<Finding> findings, @Nullable String levelFailure, boolean newMajor) {
        static final Breaks NONE = new Breaks(List.of(), null);

        Breaks(List<Finding> findings, @Nullable String levelFailure) {
            this(findings, levelFailure, false);
        }
    }

    Breaks onTheWire(Held held, Contract contract, Major major, SentSchema schema) {
        DataContract model = modelOf(major.latest());
        if (namesSchema(model)) {
            return Breaks.NONE;
        }
        List<SubjectVersion> own = held.state().versions(false).stream()
                .filter(version ->
                        version.majorOf(contract).filter(major::equals).isPresent())
                .toList();
        dev.forewarn.engine.model.Terms terms = model.terms().over(policy.defaults());
        List<DataContract> earlier = own.stream()
                .skip(terms.compatibility().transitive() ? 0 : Math.max(0, own.size() - 1))
                .flatMap(version -> readable(version).stream())
                .map(this::bare)
                .toList();
        if (earlier.isEmpty()) {
            return unannounced(held, contract, model, schema);
        }
        Comparison comparison = Changes.compare(earlier, bare(schema), new Options(terms, false));
        return new Breaks(breaking(comparison, held, model, schema), comparison.levelFailure());
    }

    /** For a major's first schema: what it breaks of the replaced major's last one, that the proposal gave no notice of. */
    private Breaks unannounced(Held held, Contract contract, DataContract model, SentSchema schema) {
        WireSchema linked = model.wire();
        if (linked != null && linked.format() != schema.format()) {
            return new Breaks(
                    List.of(),
                    "The contract's schema is in %s, and this is %s.".formatted(linked.format(), schema.format()));
        }
        return held.state().all().stream()
                .filter(version ->
                        version.majorOf(contract).filter(major -> !major.live()).isPresent())
                .reduce((lower, higher) -> higher)
                .flatMap(last -> readable(last).map(before -> {
                    DataContract replaced =
                            modelOf(last.majorOf(contract).orElseThrow().latest());
                    List<Finding> announced = EngineMapper.INSTANCE.map(
                            Changes.compare(replaced, model).findings());
                    return new Breaks(
                            breaking(Changes.compare(bare(before), bare(schema)), held, model, schema).stream()
                                    .filter(finding -> announced.stream().noneMatch(notice -> covers(notice, finding)))
                                    .toList(),
                            null,
                            true);
                }))
                .orElse(Breaks.NONE);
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

    private List<Finding> breaking(Comparison comparison, Held held, DataContract contract, SentSchema schema) {
        Optional<Model> served = conformance(held, contract, schema, Set.of()).map(Conformance::followed);
        return EngineMapper.INSTANCE.map(comparison.findings()).stream()
                .filter(Finding::breaking)
                .map(finding -> within(served, finding))
                .toList();
    }

    /** Where the last schema to pass already departed from the contract, as a contract written after its subject may. */
    private Set<Conformance.Gap> standingGaps(Held held, Contract contract) {
        return held.state().versions(false).stream()
                .filter(version -> version.editions().containsKey(contract.id()))
                .reduce((lower, higher) -> higher)
                .flatMap(last -> {
                    Version number =
                            Version.parse(requireNonNull(last.editions().get(contract.id())));
                    DataContract then = modelOf(last.majorOf(contract)
                            .flatMap(major -> major.edition(number))
                            .orElseThrow());
                    return readable(last).flatMap(schema -> conformance(held, then, schema, Set.of()));
                })
                .map(Conformance::gaps)
                .orElse(Set.of());
    }

    private Optional<Conformance> conformance(
            Held held, DataContract contract, SentSchema schema, Set<Conformance.Gap> tolerated) {
        return Conformance.best(servedAt(held, contract), bare(schema), schema.format(), tolerated);
    }

    /** The models that are served at the subject, or all if none says so. A message's headers are in no schema. */
    private static List<Model> servedAt(Held held, DataContract contract) {
        List<Model> payloads = contract.models().stream()
                .filter(model ->
                        !contract.format().equals("asyncapi") || !model.name().endsWith(" headers"))
                .toList();
        List<Model> served = payloads.stream()
                .filter(model -> SubjectContracts.subjectsAt(model.locations())
                        .anyMatch(held.name().value()::equals))
                .toList();
        return served.isEmpty() ? payloads : served;
    }

    /** A finding about a bare schema, with the path that the contract's consumers know. Without a model it is about all. */
    private static Finding within(Optional<Model> model, Finding finding) {
        String inner =
                finding.path() == null ? "" : FieldPath.parse(finding.path()).withoutModel();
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

    private Optional<SentSchema> readable(SubjectVersion version) {
        try {
            return Optional.of(schemas.parsed(schemas.get(version.id())));
        } catch (InvalidSchemaException importedAsItWas) {
            return Optional.empty();
        }
    }

    private DataContract bare(SentSchema schema) {
        Reading reading = reader.read(schema.format(), schema.text(), schema.references());
        if (!reading.valid()) {
            throw Sources.invalid("The schema", reading.problems());
        }
        return reading.contracts().get(0);
    }

    private Candidate read(Bundle bundle, DataContract earlier) {
        return sources.read(Upload.of(bundle), new Supplied(earlier.id(), null, null), null);
    }

    private DataContract modelOf(Edition edition) {
        return sources.content(edition.source()).model();
    }

    private static boolean namesSchema(DataContract contract) {
        return contract.format().equals("data-contracts/v1");
    }
}
