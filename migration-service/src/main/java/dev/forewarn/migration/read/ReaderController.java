package dev.forewarn.migration.read;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.events.DormantReader;
import dev.forewarn.events.ReaderEvent;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.lifecycle.consumer.Use;
import dev.forewarn.lifecycle.gate.GateRequest;
import dev.forewarn.migration.deprecation.Deprecations;
import dev.forewarn.migration.directory.DirectoryRepository;
import dev.forewarn.migration.readership.KnownMajors;
import dev.forewarn.migration.readership.LastReads;
import dev.forewarn.migration.readership.MajorOrField;
import dev.forewarn.migration.readership.Readership;
import dev.forewarn.migration.readership.Readerships;
import dev.forewarn.migration.store.ReadStore;
import dev.forewarn.migration.store.SourceReports;
import dev.forewarn.migration.store.SourceStatus;
import dev.forewarn.model.Location;
import dev.forewarn.platform.decision.Decisions;
import dev.forewarn.platform.messaging.PeerServices;
import dev.forewarn.platform.view.Page;
import dev.forewarn.platform.view.Paging;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/readers")
@Tag(name = "Reads")
class ReaderController {
    private final Readerships readerships;
    private final Deprecations deprecations;
    private final ReadStore readStore;
    private final SourceReports reports;
    private final ConsumerLags lags;
    private final DirectoryRepository directory;
    private final Decisions decisions;
    private final PeerServices peers;

    ReaderController(
            Readerships readerships,
            Deprecations deprecations,
            ReadStore readStore,
            SourceReports reports,
            ConsumerLags lags,
            DirectoryRepository directory,
            Decisions decisions,
            PeerServices peers) {
        this.readerships = readerships;
        this.deprecations = deprecations;
        this.readStore = readStore;
        this.reports = reports;
        this.lags = lags;
        this.directory = directory;
        this.decisions = decisions;
        this.peers = peers;
    }

    /**
     * @param team none for a reader that no team has claimed
     * @param fields none where it uses all
     * @param sources those that have seen it
     * @param lag the messages that its consumer groups have still to read; none where it has no watched group
     */
    record ReaderResponse(
            @Nullable TeamId team,
            String consumer,
            int major,
            boolean declared,
            boolean unclaimed,
            @Nullable List<String> fields,
            @Nullable Instant lastSeen,
            List<String> sources,
            @Nullable Long lag) {}

    /**
     * @param dormant the readers that have lapsed; on the first page only
     * @param sources what the list rests on, and when each last reported
     */
    record ReadersResponse(
            List<ReaderResponse> items,
            @Nullable String next,
            List<DormantReader> dormant,
            List<SourceStatus> sources) {}

    /** @param major left out, it is all that the reader was seen on */
    record DismissalRequest(
            @NotNull ContractId contract,
            @Nullable Integer major,
            @NotBlank String consumer,
            @NotBlank @Size(max = GateRequest.MOST_TEXT) String reason) {}

    private record OnMajor(int major, Use use) {}

    @GetMapping
    @Operation(summary = "List who remains on a contract, on one of its majors, or on one field")
    ReadersResponse listReaders(
            Caller caller,
            @RequestParam ContractId contract,
            @RequestParam(required = false) @Nullable Integer major,
            @RequestParam(required = false) @Nullable String field,
            @ParameterObject Paging paging) {
        caller.requireVisible(contract);
        peers.catchUp(contract);
        List<OnMajor> all = readerships
                .ask(contract, readership -> remaining(readership, major, field))
                .orElseThrow(() -> Refusal.notFound("contract", contract));
        Map<Integer, Map<ConsumerId, LastReads>> sightings = new HashMap<>();
        Map<Integer, Map<ConsumerId, Long>> lagsByMajor = new HashMap<>();
        Page<ReaderResponse> page = paging.of(
                        all,
                        one -> String.format(
                                Locale.ROOT, "%10d %s", one.major(), one.use().consumer()))
                .map(one -> {
                    ConsumerId consumer = one.use().consumer();
                    LastReads seen = sightings
                            .computeIfAbsent(one.major(), number -> readStore.lastReadsOf(contract, number))
                            .get(consumer);
                    return new ReaderResponse(
                            consumer.team(),
                            consumer.name(),
                            one.major(),
                            one.use().declared(),
                            consumer.team() == null,
                            one.use().fields(),
                            seen == null ? null : seen.last(),
                            seen == null
                                    ? List.of()
                                    : List.copyOf(seen.sources().keySet()),
                            lagsByMajor
                                    .computeIfAbsent(one.major(), number -> lagsOn(contract, number))
                                    .get(consumer));
                });
        List<DormantReader> dormant = readerships
                .ask(
                        contract,
                        readership -> targets(readership, major, field).stream()
                                .filter(target ->
                                        requireNonNullElse(paging.cursor(), "").isEmpty())
                                .flatMap(target -> readership.dormant(target).stream())
                                .toList())
                .orElseThrow();
        return new ReadersResponse(page.items(), page.next(), dormant, reports.on(contract));
    }

    @PostMapping("/dismissals")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Dismiss an unclaimed reader until its next read, as the contract's owner")
    void dismissReader(Caller caller, @Valid @RequestBody DismissalRequest body) {
        ConsumerId reader = new ConsumerId(null, body.consumer());
        peers.catchUp(body.contract());
        decisions.decide(caller.actor(), () -> {
            Readership readership =
                    readerships.loadOwned(body.contract(), caller, "dismiss a reader of " + body.contract());
            List<Integer> seenOn = majors(readership, body.major())
                    .filter(major -> readership.roster().knowsReader(reader, major))
                    .toList();
            if (seenOn.isEmpty()) {
                throw Refusal.of(
                        Refusal.Kind.NOT_FOUND,
                        "reader-not-found",
                        "There is no unclaimed reader '%s' there. A team's reader cannot be dismissed."
                                .formatted(body.consumer()));
            }
            seenOn.forEach(major ->
                    readership.remove(reader, major, ReaderEvent.Departure.DISMISSED, body.reason(), decisions.now()));
            deprecations.reconcileNotices(readership);
        });
        peers.catchUp(body.contract());
    }

    private Map<ConsumerId, Long> lagsOn(ContractId contract, int major) {
        List<String> locations = readerships
                .ask(
                        contract,
                        readership -> readership.majors().locations(major).stream()
                                .map(Location::placeOf)
                                .distinct()
                                .toList())
                .orElse(List.of());
        return lags.byConsumer(locations, directory.names());
    }

    private static List<OnMajor> remaining(Readership readership, @Nullable Integer wanted, @Nullable String field) {
        return targets(readership, wanted, field).stream()
                .flatMap(target -> readership.remaining(target).stream().map(use -> new OnMajor(target.major(), use)))
                .toList();
    }

    private static List<MajorOrField> targets(Readership readership, @Nullable Integer wanted, @Nullable String field) {
        KnownMajors known = readership.majors();
        List<Integer> majors = majors(readership, wanted).toList();
        List<Integer> withField = majors.stream()
                .filter(major -> field == null || known.fieldNames(major).knows(field))
                .toList();
        return (withField.isEmpty() ? majors : withField)
                .stream()
                        .map(major -> {
                            MajorOrField whole = new MajorOrField(readership.id(), major, null);
                            String path = field == null
                                    ? null
                                    : known.outline(major).orElseThrow().fieldNamed(field, whole);
                            return new MajorOrField(readership.id(), major, path);
                        })
                        .toList();
    }

    private static Stream<Integer> majors(Readership readership, @Nullable Integer wanted) {
        if (wanted == null) {
            return readership.majors().numbers().stream();
        }
        readership.outlineOf(wanted);
        return Stream.of(wanted);
    }
}
