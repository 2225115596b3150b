package dev.forewarn.registry.retirement;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.DeprecationEvent;
import dev.forewarn.events.PublishedEvent;
import dev.forewarn.events.ReaderEvent;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.lifecycle.consumer.ConsumerRoster;
import dev.forewarn.lifecycle.consumer.Use;
import dev.forewarn.lifecycle.gate.Timeline;
import dev.forewarn.platform.messaging.EventHandler;
import dev.forewarn.registry.contract.AnnouncedDeprecation;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.ContractChanges;
import dev.forewarn.registry.proposal.Proposal;
import dev.forewarn.registry.proposal.Proposals;
import dev.forewarn.registry.source.SourceStore;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Keeps each contract's known readers and timelines current, and confirms or declines retirements. */
@Component
record MigrationEventHandler(ContractChanges changes, Proposals proposals, SourceStore sources)
        implements EventHandler.Provider {

    @Override
    public List<EventHandler<?>> handlers() {
        return List.of(
                EventHandler.toSeveral(ReaderEvent.ReaderSeen.class, this::seen),
                on(ReaderEvent.ReaderGone.class, this::gone),
                on(ReaderEvent.ReaderRenamed.class, this::renamed),
                on(
                        ReaderEvent.ReaderDormant.class,
                        (contract, dormant) -> contract.noteDormant(
                                dormant.consumer(),
                                dormant.major(),
                                new ConsumerRoster.Dormant(
                                        new ConsumerRoster.Observed(dormant.fields(), dormant.fieldsUnknown()),
                                        dormant.lastSeen()))),
                on(
                        ReaderEvent.ConsumerMoved.class,
                        (contract, moved) -> new CarryOverPolicy(contract, sources, moved).make()),
                on(
                        ReaderEvent.SourceWentStale.class,
                        (contract, stale) -> contract.noteSource(stale.source(), stale.lastReport())),
                on(
                        ReaderEvent.SourceRecovered.class,
                        (contract, recovered) -> contract.noteSource(recovered.source(), null)),
                on(
                        DeprecationEvent.DeprecationAnnounced.class,
                        (contract, announced) -> contract.noteDeprecation(
                                announced.major(),
                                announced.field(),
                                new AnnouncedDeprecation(
                                        announced.deprecation(),
                                        new Timeline(announced.announcedAt(), announced.sunset()),
                                        announced.replacement()))),
                on(
                        DeprecationEvent.SunsetPostponed.class,
                        (contract, postponed) -> deprecationOf(contract, postponed)
                                .map(announced -> announced.until(postponed.sunset()))
                                .ifPresent(announced ->
                                        contract.noteDeprecation(postponed.major(), postponed.field(), announced))),
                on(
                        DeprecationEvent.DeprecationCancelled.class,
                        (contract, cancelled) -> contract.noteCancellation(cancelled.major(), cancelled.field())),
                on(DeprecationEvent.RetirementRequested.class, this::retire),
                on(
                        DeprecationEvent.DeprecationReinstated.class,
                        (contract, reinstated) -> contract.reinstate(
                                reinstated.major(),
                                reinstated.field(),
                                new AnnouncedDeprecation(
                                        reinstated.deprecation(),
                                        new Timeline(reinstated.announcedAt(), reinstated.sunset()),
                                        reinstated.replacement()))));
    }

    private void seen(List<EventHandler.Received<ReaderEvent.ReaderSeen>> all) {
        change(all.get(0).event(), contract -> {
            List<Proposal> open = proposals.openOn(contract);
            for (EventHandler.Received<ReaderEvent.ReaderSeen> one : all) {
                ReaderEvent.ReaderSeen seen = one.event();
                ConsumerRoster.Observed observed = new ConsumerRoster.Observed(seen.fields(), seen.fieldsUnknown());
                if (contract.roster()
                        .reader(seen.consumer(), seen.major())
                        .filter(before -> !observed.covers(before))
                        .isPresent()) {
                    keepUse(contract, seen.consumer(), seen.major());
                }
                contract.noteReader(seen.consumer(), seen.major(), observed);
                open.stream()
                        .filter(proposal -> proposal.comesAfter(one.message().at()))
                        .forEach(proposal -> contract.namesOf(seen.consumer())
                                .forEach(name -> proposal.notePriorConsumer(name, false)));
            }
        });
    }

    private void gone(Contract contract, ReaderEvent.ReaderGone gone) {
        if (gone.departure() == ReaderEvent.Departure.LAPSED) {
            keepUse(contract, gone.consumer(), gone.major());
        } else if (gone.departure() != ReaderEvent.Departure.FORGOTTEN) {
            openOn(contract, gone.major()).forEach(proposal -> proposal.releaseUse(gone.consumer()));
        }
        contract.noteReader(gone.consumer(), gone.major(), null);
    }

    /** A lapse ends no running notice (N13). */
    private void keepUse(Contract contract, ConsumerId consumer, int major) {
        openOn(contract, major)
                .forEach(proposal -> proposal.keepUse(
                        consumer, contract.roster().useOf(consumer, major).orElse(null)));
    }

    private Stream<Proposal> openOn(Contract contract, int major) {
        return proposals.openOn(contract).stream().filter(proposal -> proposal.baselineMajor() == major);
    }

    private void retire(Contract contract, DeprecationEvent.RetirementRequested request) {
        String source = contract.major(request.major()).orElseThrow().latest().source();
        contract.retire(request, sources.content(source).fieldNames());
    }

    private void renamed(Contract contract, ReaderEvent.ReaderRenamed renamed) {
        for (Proposal proposal : proposals.openOn(contract)) {
            Use present = contract.roster()
                    .useOf(renamed.from(), proposal.baselineMajor())
                    .orElse(null);
            proposal.rename(renamed.from(), renamed.to(), present, contract.owner());
        }
        contract.renameReader(renamed.from(), renamed.to());
    }

    private static Optional<AnnouncedDeprecation> deprecationOf(Contract contract, DeprecationEvent event) {
        return contract.major(event.major())
                .map(major -> event.field() == null
                        ? major.deprecation()
                        : major.fieldDeprecations().get(event.field()));
    }

    private <E extends PublishedEvent> EventHandler<E> on(Class<E> type, BiConsumer<Contract, E> change) {
        return EventHandler.to(type, event -> change(event, contract -> change.accept(contract, event)));
    }

    private void change(PublishedEvent cause, Consumer<Contract> change) {
        changes.bySystem(requireNonNull(cause.contract()), change);
    }
}
