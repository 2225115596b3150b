package dev.forewarn.registry.subject;

import dev.forewarn.engine.subject.SubjectContracts;
import dev.forewarn.model.Location;
import dev.forewarn.registry.contract.Contract;
import dev.forewarn.registry.contract.Major;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** How a subject stands to a contract: a major names it outright, or names the topic whose keys or records it has. */
record SubjectBinding(SubjectName subject, Contract contract) {

    /** Those that are served at the subject, lowest first. */
    Stream<Major> majors() {
        return contract.majors().stream().filter(major -> isAmong(major.subjects()));
    }

    /** Whether it is one of these subjects, or belongs to the topic whose values one of them has. */
    boolean isAmong(Collection<String> subjects) {
        return subjects.contains(subject.value())
                || topic().filter(topic -> subjects.contains(topic + "-value")).isPresent();
    }

    boolean namedOutrightBy(Major major) {
        return major.subjects().contains(subject.value());
    }

    /** Where the subject's name alone does not tell, it is the longest of the contract's topics that it starts with. */
    Optional<String> topic() {
        return Location.topicOf(subject.value())
                .or(() -> contract.majors().stream()
                        .flatMap(major -> SubjectContracts.topicsOfValues(major.subjects().stream()))
                        .filter(topic -> subject.value().startsWith(topic + "-"))
                        .max(Comparator.comparingInt(String::length)));
    }
}
