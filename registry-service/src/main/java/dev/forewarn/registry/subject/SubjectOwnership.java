package dev.forewarn.registry.subject;

import dev.forewarn.engine.subject.SubjectContracts;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.Major;
import dev.forewarn.registry.contract.PublicationListener;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Ties subjects to the contracts that name them or their topics, and hands them over with those. */
@Component
public class SubjectOwnership implements PublicationListener {
    private final Subjects subjects;
    private final SubjectList list;

    SubjectOwnership(Subjects subjects, SubjectList list) {
        this.subjects = subjects;
        this.list = list;
    }

    /**
     * Another team's subject is noted too, and is bound should the two ever have one owner. A key's or a record's
     * subject that does not exist yet, or that the list has yet to hear of, is bound when it is next used.
     */
    @Override
    public void published(Contract contract, Major major) {
        Stream<String> others = major.versions().size() == 1 ? existingAt(major.locations()) : Stream.empty();
        names(Stream.concat(major.subjects().stream(), others))
                .forEach(name -> subjects.load(name).noteNaming(name, contract));
    }

    @Override
    public List<String> unenforced(TeamId owner, Collection<String> locations, Collection<String> fresh) {
        return names(Stream.concat(SubjectContracts.subjectsAt(locations), existingAt(fresh))).stream()
                .map(subjects::getShared)
                .filter(subject -> subject.owner() != null && !owner.equals(subject.owner()))
                .map(subject ->
                        "The subject '%s' belongs to another team, so this contract is not bound to it and is not enforced there. An admin can give it to %s: PUT /api/v1/subjects/%s/owner"
                                .formatted(subject.name(), owner, subject.name()))
                .toList();
    }

    /** To be asked before a decision. */
    public List<SubjectName> ownedBy(TeamId team) {
        return list.ownedBy(team);
    }

    /** The subjects that know of a contract, which include those of its topics' keys and records. To be asked before a decision. */
    public List<SubjectName> listedFor(ContractId contract) {
        return list.namedBy(contract);
    }

    /** Those that a contract names now, with those that were listed for it. */
    public List<SubjectName> namedBy(Contract contract, List<SubjectName> listed) {
        return names(Stream.concat(
                contract.majors().stream().flatMap(major -> major.subjects().stream()),
                listed.stream().map(SubjectName::value)));
    }

    /** Gives those of these subjects that a team owns to another. */
    public void transfer(Collection<SubjectName> names, TeamId from, TeamId to, @Nullable String reason) {
        for (SubjectName name : names) {
            Subject subject = subjects.load(name);
            if (from.equals(subject.owner())) {
                subject.transferTo(name, to, reason);
            }
        }
    }

    private Stream<String> existingAt(Collection<String> locations) {
        return SubjectContracts.topicsAt(locations)
                .flatMap(topic -> list.ofTopic(topic).stream())
                .map(SubjectName::value);
    }

    private static List<SubjectName> names(Stream<String> names) {
        return names.filter(SubjectName::allowed)
                .distinct()
                .sorted()
                .map(SubjectName::new)
                .toList();
    }
}
