package dev.forewarn.registry.subject;

import dev.forewarn.events.id.ContractId;
import dev.forewarn.platform.access.Caller;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Answers what a subject has to say to a schema, and changes nothing. */
@Component
public class Inquiries {
    private final Subjects subjects;
    private final Offers offers;
    private final LevelCheck levels;
    private final Enforcement enforcement;
    private final Sight sight;
    private final TopicContracts topics;

    Inquiries(
            Subjects subjects,
            Offers offers,
            LevelCheck levels,
            Enforcement enforcement,
            Sight sight,
            TopicContracts topics) {
        this.topics = topics;
        this.subjects = subjects;
        this.offers = offers;
        this.levels = levels;
        this.enforcement = enforcement;
        this.sight = sight;
    }

    public SubjectVersion lookUp(
            Caller caller, SubjectName name, SchemaRequest request, boolean normalize, boolean deleted) {
        SubjectSnapshot subject = sight.of(caller, name);
        List<SubjectVersion> versions = subject.requireVersions(deleted);
        boolean normal = normalize || settingsOf(subject).normalizes();
        Offer offer = offers.read(caller, request, subject, normal);
        return offers.among(versions, offer, normal).orElseThrow(() -> {
            offer.readable();
            return Fault.NO_SCHEMA.because("Schema not found under subject '%s'.", name);
        });
    }

    /**
     * Why a schema would be refused; nothing if it would be taken.
     *
     * @param against one version to compare with, in place of those that the level asks for
     */
    public List<String> objections(
            Caller caller, SubjectName name, SchemaRequest request, boolean normalize, @Nullable Integer against) {
        SubjectSnapshot found = subjects.getShared(name);
        SubjectSnapshot subject = sight.sees(caller, found) ? found : SubjectSnapshot.blank(name);
        SubjectSettings settings = settingsOf(subject);
        boolean normal = normalize || settings.normalizes();
        Offer offer = offers.read(caller, request, subject, normal);
        List<ContractId> ofTopic =
                topics.of(caller, name, request).stream().filter(caller::sees).toList();
        if (subject.namedBy().isEmpty() && (ofTopic.isEmpty() || !subject.all().equals(found.all()))) {
            return ofLevel(offer, subject, settings, normal, against);
        }
        return subjects.consider(name, ofTopic, held -> {
            if (held.bound().isEmpty() || (against != null && against != SubjectSnapshot.LATEST)) {
                return ofLevel(offer, held.state(), held.settings(), normal, against);
            }
            SubjectVersion known =
                    offers.among(held.state().versions(false), offer, normal).orElse(null);
            return Rejections.among(enforcement.rulings(held, offer, known))
                    .map(Ruling.Refused::detail)
                    .toList();
        });
    }

    private List<String> ofLevel(
            Offer offer,
            SubjectSnapshot subject,
            SubjectSettings settings,
            boolean normalize,
            @Nullable Integer against) {
        List<SubjectVersion> earlier = against == null
                ? subject.versions(false)
                : subject.find(against, false).stream().toList();
        if (against != null && against != SubjectSnapshot.LATEST && earlier.isEmpty()) {
            throw subject.noVersion(against);
        }
        boolean known =
                against == null && offers.among(earlier, offer, normalize).isPresent();
        return known ? List.of() : levels.objections(offers.inheriting(offer, subject), earlier, settings);
    }

    private SubjectSettings settingsOf(SubjectSnapshot subject) {
        return subject.settings().over(subjects.globalSettings());
    }
}
