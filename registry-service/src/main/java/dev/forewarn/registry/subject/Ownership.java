package dev.forewarn.registry.subject;

import dev.forewarn.events.id.TeamId;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.Major;
import dev.forewarn.registry.contract.PublicationListener;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Ties subjects to the contracts that name them, and hands them over with those. */
@Component
public class Ownership implements PublicationListener {
    private final Subjects subjects;
    private final SubjectList list;

    Ownership(Subjects subjects, SubjectList list) {
        this.subjects = subjects;
        this.list = list;
    }

    /** Another team's subject is noted too, and is bound should the two ever have one owner. */
    @Override
    public void published(Contract contract, Major major) {
        namesOf(Stream.of(major))
                .forEach(name -> subjects.load(name)
                        .noteNaming(name, contract, major.latest().number()));
    }

    /** To be asked before a decision. */
    public List<SubjectName> ownedBy(TeamId team) {
        return list.ownedBy(team);
    }

    public List<SubjectName> namedBy(Contract contract) {
        return namesOf(contract.majors().stream());
    }

    /** Gives those of these subjects that a team owns to another. */
    public void transfer(Collection<SubjectName> names, TeamId from, TeamId to, @Nullable String reason) {
        names.stream()
                .map(subjects::load)
                .filter(subject -> from.equals(subject.owner()))
                .forEach(subject -> subject.transferTo(to, reason));
    }

    private static List<SubjectName> namesOf(Stream<Major> majors) {
        return majors.flatMap(major -> major.subjects().stream())
                .filter(SubjectName::allowed)
                .distinct()
                .sorted()
                .map(SubjectName::new)
                .toList();
    }
}
