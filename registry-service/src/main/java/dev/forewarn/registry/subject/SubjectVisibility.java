package dev.forewarn.registry.subject;

import dev.forewarn.lifecycle.access.Caller;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Which subjects a caller may see. An external team has its own, those of its contracts, and what they refer to. */
@Component
public class SubjectVisibility {
    private final Subjects subjects;

    SubjectVisibility(Subjects subjects) {
        this.subjects = subjects;
    }

    /** Returns the subject, or a blank one if the caller may not see it. */
    public SubjectSnapshot of(Caller caller, SubjectName name) {
        SubjectSnapshot subject = subjects.get(name);
        return sees(caller, subject) ? subject : SubjectSnapshot.blank(name);
    }

    public boolean sees(Caller caller, SubjectName name) {
        return !caller.external() || sees(caller, subjects.get(name));
    }

    public boolean sees(Caller caller, SubjectSnapshot subject) {
        return !caller.external() || sees(caller, subject, new HashSet<>());
    }

    private boolean sees(Caller caller, SubjectSnapshot subject, Set<SubjectName> visited) {
        return Objects.equals(subject.owner(), caller.team())
                || subjects.bindingsOf(subject).stream().anyMatch(caller::sees)
                || subject.referrers().values().stream()
                        .flatMap(Set::stream)
                        .map(Subject.Referrer::subject)
                        .filter(visited::add)
                        .anyMatch(referrer -> sees(caller, subjects.get(referrer), visited));
    }
}
