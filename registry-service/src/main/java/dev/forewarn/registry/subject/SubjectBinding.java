package dev.forewarn.registry.subject;

import dev.forewarn.engine.subject.SubjectContracts;
import dev.forewarn.model.Location;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.Major;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** The link between a subject and a contract: a major names the subject, or the topic whose keys or records it has. */
record SubjectBinding(SubjectName subject, Contract contract) {

    /** Returns the contract's majors that are served at the subject, lowest first. */
    Stream<Major> majors() {
        return contract.majors().stream().filter(major -> isAmong(major.subjects()));
    }

    /** Returns true if the subject is one of these, or belongs to a topic whose {@code -value} subject is. */
    boolean isAmong(Collection<String> subjects) {
        return subjects.contains(subject.value())
                || topic().filter(topic -> subjects.contains(topic + "-value")).isPresent();
    }

    boolean namedOutrightBy(Major major) {
        return major.subjects().contains(subject.value());
    }

    /** Returns the topic that the subject's name shows, or else the contract's longest topic that starts it. */
    Optional<String> topic() {
        return Location.topicOf(subject.value())
                .or(() -> contract.majors().stream()
                        .flatMap(major -> SubjectContracts.topicsOfValues(major.subjects().stream()))
                        .filter(topic -> subject.value().startsWith(topic + "-"))
                        .max(Comparator.comparingInt(String::length)));
    }
}
