package dev.forewarn.registry.subject;

import static java.util.Objects.requireNonNull;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.registry.proposal.MinorVersions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Takes a schema into a subject. */
@Component
public class Registrar {
    private static final int HIGHEST_ID_OF_A_TEAM = 1_000_000_000;

    private final Subjects subjects;
    private final Schemas schemas;
    private final Offers offers;
    private final Numbering numbering;
    private final LevelCheck levels;
    private final Enforcement enforcement;
    private final Rejections rejections;
    private final MinorVersions minors;
    private final Sight sight;
    private final TopicContracts topics;

    Registrar(
            Subjects subjects,
            Schemas schemas,
            Offers offers,
            Numbering numbering,
            LevelCheck levels,
            Enforcement enforcement,
            Rejections rejections,
            MinorVersions minors,
            Sight sight,
            TopicContracts topics) {
        this.topics = topics;
        this.subjects = subjects;
        this.schemas = schemas;
        this.offers = offers;
        this.numbering = numbering;
        this.levels = levels;
        this.enforcement = enforcement;
        this.rejections = rejections;
        this.minors = minors;
        this.sight = sight;
    }

    /** @param created false where it was a live version already */
    public record Registered(int version, StoredSchema schema, boolean created) {}

    /**
     * Any caller that sees a subject gets a version that it has already, since several teams' producers register the
     * files that they all import.
     *
     * @param claimant the team that gets the subject if it has no owner
     */
    public Registered register(
            Caller caller, SubjectName name, SchemaRequest request, boolean normalize, @Nullable TeamId claimant) {
        numbering.prepare();
        List<ContractId> ofTopic = topics.of(caller, name, request);
        AtomicBoolean attempted = new AtomicBoolean();
        return rejections.remembering(() -> subjects.decide(caller.actor(), name, ofTopic, Registered.class, held -> {
            boolean lostBefore = attempted.getAndSet(true);
            if (lostBefore) {
                numbering.catchUp();
            }
            if (!sight.sees(caller, held.state())) {
                held.requireOwner(caller, "register a schema under");
            }
            boolean importing = held.settings().mode() == SubjectSettings.Mode.IMPORT && request.id() != null;
            boolean normal = !importing && (normalize || held.settings().normalizes());
            Offer offer = offers.read(caller, request, held.state(), normal);
            SubjectVersion known = offers.among(candidatesFor(request, held.state(), importing), offer, normal)
                    .orElse(null);
            if (known != null && importing && known.id() == requireNonNull(request.id())) {
                return new Registered(known.number(), schemas.get(known.id()), false);
            }
            return known != null && !importing && (request.id() == null || request.id() == known.id())
                    ? again(caller, held, offer, known)
                    : add(caller, held, offer, request, claimant, lostBefore);
        }));
    }

    /** An import may repeat a schema under another version. */
    private static List<SubjectVersion> candidatesFor(
            SchemaRequest request, SubjectSnapshot subject, boolean importing) {
        return importing && request.version() != null
                ? subject.find(request.version(), true).stream().toList()
                : subject.versions(false);
    }

    private Registered again(Caller caller, Held held, Offer offer, SubjectVersion known) {
        List<Ruling> rulings = enforcement.rulings(held, offer, known);
        if (!rulings.isEmpty() && (held.isOwner(caller) || !rulings.stream().allMatch(Ruling.Fits.class::isInstance))) {
            held.requireOwner(caller, "register a schema under");
            pass(held, offer, rulings)
                    .forEach((contract, edition) -> held.subject().carryOver(known.number(), contract, edition));
        }
        return new Registered(known.number(), schemas.get(known.id()), false);
    }

    private Registered add(
            Caller caller,
            Held held,
            Offer sent,
            SchemaRequest request,
            @Nullable TeamId claimant,
            boolean lostBefore) {
        held.requireOwner(caller, "register a schema under");
        held.requireWritable();
        Integer id = request.id();
        if (id != null && id > HIGHEST_ID_OF_A_TEAM) {
            caller.requireAdmin(
                    "import an id above %d, since all later ids count on from it".formatted(HIGHEST_ID_OF_A_TEAM));
        }
        int version = numberFor(request, held);
        Offer offer = id == null ? offers.inheriting(sent, held.state()) : sent;
        boolean deleted = id != null && request.deleted();
        // Below the latest it is history: nobody is sent to it, and a producer that posts it meets the gate then.
        boolean history = id != null
                && caller.admin()
                && held.state().versions(false).stream().anyMatch(live -> live.number() > version);
        Map<ContractId, String> editions = history || (deleted && caller.admin())
                ? Map.of()
                : pass(held, offer, enforcement.rulings(held, offer, null));
        if (id == null && held.bound().isEmpty()) {
            List<String> objections = levels.objections(offer, held.state().versions(false), held.settings());
            if (!objections.isEmpty()) {
                throw Fault.INCOMPATIBLE.because(
                        "Schema being registered is incompatible with an earlier schema for subject \"%s\", whose level is %s. %s",
                        held.name(), requireNonNull(held.settings().level()), String.join(" ", objections));
            }
        }
        StoredSchema schema = id == null
                ? numbering.of(offer, held, lostBefore)
                : numbering.imported(offer, id, guidOf(request), held);
        held.subject().register(held.name(), claimant, version, schema, id != null, editions);
        if (deleted) {
            held.subject().delete(List.of(version), false);
        } else {
            schema.references()
                    .forEach(reference -> hold(reference, new Subject.Referrer(held.name(), version, schema.id())));
        }
        return new Registered(version, schema, true);
    }

    /** Carries the rulings out, and returns the version of each contract that the schema then belongs to. */
    private Map<ContractId, String> pass(Held held, Offer offer, List<Ruling> rulings) {
        rejections.throwIfAny(held.name(), offer, rulings);
        Map<ContractId, String> editions = new HashMap<>();
        for (Ruling ruling : rulings) {
            if (ruling instanceof Ruling.Extends extension) {
                minors.publish(ruling.contract(), extension.candidate(), "Registered under the subject " + held.name());
                editions.put(
                        ruling.contract().id(),
                        String.valueOf(extension.candidate().model().version()));
            } else if (ruling instanceof Ruling.Fits fits) {
                editions.put(ruling.contract().id(), fits.edition());
            }
        }
        return editions;
    }

    private static int numberFor(SchemaRequest request, Held held) {
        boolean importMode = held.settings().mode() == SubjectSettings.Mode.IMPORT;
        if (importMode != (request.id() != null)) {
            throw Fault.NOT_PERMITTED.because(
                    "Subject '%s' is %s",
                    held.name(),
                    importMode
                            ? "in import mode, so a schema needs its 'id'."
                            : "not in import mode, so Forewarn chooses the id.");
        }
        if (request.version() != null && importMode) {
            if (held.state().find(request.version(), true).isPresent()) {
                throw Fault.NOT_PERMITTED.because(
                        "Version %d of subject '%s' has another schema or id, and is never overwritten.",
                        request.version(), held.name());
            }
            return request.version();
        }
        long next = held.state().highestNumber() + 1L;
        if (next > Integer.MAX_VALUE || (request.version() != null && request.version() != next)) {
            throw Fault.BAD_VERSION.because("The next version of subject '%s' would be %d.", held.name(), next);
        }
        return (int) next;
    }

    /** It is an event of the referenced subject too, so that a deletion on another replica cannot slip past. */
    private void hold(Reference reference, Subject.Referrer referrer) {
        Subject target = subjects.load(reference.subject());
        if (target.snapshot()
                .find(reference.version(), true)
                .filter(version -> version.id() == reference.id())
                .isEmpty()) {
            throw Fault.BAD_SCHEMA.because(
                    "Invalid schema. Version %d of subject '%s' was deleted a moment ago.",
                    reference.version(), reference.subject());
        }
        target.noteReferrer(reference.version(), referrer, true);
    }

    private static @Nullable String guidOf(SchemaRequest request) {
        try {
            return request.guid() == null
                    ? null
                    : UUID.fromString(request.guid()).toString();
        } catch (IllegalArgumentException e) {
            throw Fault.BAD_SCHEMA.because("Invalid schema. Its 'guid' is not a UUID.");
        }
    }
}
