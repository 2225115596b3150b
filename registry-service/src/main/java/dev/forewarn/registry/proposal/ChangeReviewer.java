package dev.forewarn.registry.proposal;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.forewarn.engine.change.ComparisonOptions;
import dev.forewarn.engine.change.ContractComparer;
import dev.forewarn.engine.change.ContractComparison;
import dev.forewarn.engine.model.Version;
import dev.forewarn.engine.model.VersionStep;
import dev.forewarn.events.DormantReader;
import dev.forewarn.events.Finding;
import dev.forewarn.events.Rollout;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.consumer.Use;
import dev.forewarn.lifecycle.notice.NoticeGiver;
import dev.forewarn.model.Location;
import dev.forewarn.registry.contract.Admission;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.EngineMapper;
import dev.forewarn.registry.contract.Major;
import dev.forewarn.registry.contract.PublishedVersion;
import dev.forewarn.registry.contract.TermsSettings;
import dev.forewarn.registry.source.ContractContent;
import dev.forewarn.registry.source.SourceStore;
import dev.forewarn.registry.team.Teams;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Compares a candidate with the right baseline, and finds whom it would hurt. */
@Component
class ChangeReviewer {
    private final SourceStore sources;
    private final TermsSettings policy;
    private final Admission admission;
    private final Teams teams;

    /** An open proposal is reviewed again whenever a consumer comes or goes. */
    private final Cache<Pair, ContractComparison> comparisons = Caffeine.newBuilder()
            .maximumWeight(100_000)
            .weigher((Pair pair, ContractComparison comparison) ->
                    10 + comparison.findings().size())
            .build();

    private record Pair(List<List<String>> earlier, String candidate, boolean locationMayMove) {}

    ChangeReviewer(SourceStore sources, TermsSettings policy, Admission admission, Teams teams) {
        this.sources = sources;
        this.policy = policy;
        this.admission = admission;
        this.teams = teams;
    }

    /**
     * @param numbered the candidate's version; without one it gets the next of the current major
     * @param amended the proposal as it was until now, if there is one
     */
    ChangeReview review(
            Contract contract,
            ContractContent content,
            @Nullable Version numbered,
            ProposalOptions options,
            @Nullable Proposal amended) {
        Optional<Major> own = numbered == null ? Optional.of(contract.current()) : contract.major(numbered.major());
        Major baseline = own.orElseGet(contract::current);
        Rollout rollout =
                own.isPresent() ? null : requireNonNullElse(options.rollout(), defaultRollout(baseline, content));
        ContractComparison comparison = compare(contract.promisesOf(baseline), content, rollout);
        Version next = contract.nextVersion(baseline, comparison.step());
        Version version = requireNonNullElse(
                numbered,
                comparison.step() == VersionStep.NONE || comparison.step() == VersionStep.MAJOR
                        ? baseline.latest().version()
                        : next);

        List<Finding> findings = EngineMapper.INSTANCE.map(comparison.findings());
        ProposalDraft draft = new ProposalDraft(
                version.toString(),
                content.hash(),
                baseline.latest().number(),
                baseline.terms(),
                findings,
                rollout,
                options.rollout() != null,
                options.held(),
                options.automatic(),
                options.summary(),
                options.ref());
        PublishedVersion published = baseline.version(version)
                .filter(edition -> sources.content(edition.source()).sameAs(content))
                .orElse(null);
        Refusal refusal = published != null
                ? null
                : new VersionRules(contract, baseline, version, next)
                        .refusalOf(comparison, content.model(), rollout)
                        .or(() -> admission.refusalOf(contract, content.model()))
                        .orElse(null);

        List<Use> remaining = baseline.live() ? contract.roster().remaining(baseline.number()) : List.of();
        ContractContent before = sources.content(baseline.latest().source());
        Impact impact = new Impact(
                draft,
                amended == null ? null : amended.draft(),
                new RetiredFields(baseline, before.model(), content.model()));
        List<NoticeGiver.Affected> affected =
                impact.on(amended == null || !baseline.live() ? remaining : amended.withKeptUses(remaining), before);
        List<DormantReader> dormant = baseline.live() ? contract.roster().dormant(baseline.number()) : List.of();
        return new ChangeReview(
                content,
                draft,
                baseline,
                comparison.step(),
                next,
                published,
                refusal,
                remaining,
                affected,
                impact.onDormant(dormant, affected, before),
                () -> impact.onRetiredFields(remaining, before),
                subject(contract, draft));
    }

    private ContractComparison compare(List<List<String>> earlier, ContractContent content, @Nullable Rollout rollout) {
        return comparisons.get(
                new Pair(earlier, content.hash(), rollout == Rollout.PARALLEL),
                pair -> ContractComparer.compareWithMajors(
                        sources.models(earlier),
                        content.model(),
                        new ComparisonOptions(policy.defaults(), pair.locationMayMove())));
    }

    private NoticeGiver.Change subject(Contract contract, ProposalDraft draft) {
        String title = "%s proposes %s %s %s v%d"
                .formatted(
                        contract.owner(),
                        contract.id(),
                        draft.version(),
                        draft.rollout() == Rollout.IN_PLACE ? "in place of" : "beside",
                        Version.parse(draft.baseline()).major());
        Map<Optional<TeamId>, Boolean> external = new HashMap<>();
        return new NoticeGiver.Change(
                contract.owner(),
                draft.description() == null ? title : title + ": " + draft.description(),
                draft.rollout(),
                draft.findings(),
                null,
                consumer -> draft.terms()
                        .noticeFor(external.computeIfAbsent(
                                Optional.ofNullable(consumer.team()), team -> teams.external(consumer.team()))));
    }

    private static Rollout defaultRollout(Major baseline, ContractContent content) {
        boolean sameLocation =
                Location.overlap(baseline.locations(), content.model().locations());
        return sameLocation && baseline.live() ? Rollout.IN_PLACE : Rollout.PARALLEL;
    }
}
