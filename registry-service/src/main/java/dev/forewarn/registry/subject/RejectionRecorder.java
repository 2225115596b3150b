package dev.forewarn.registry.subject;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.forewarn.events.id.Sha256;
import dev.forewarn.lifecycle.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Records refused schemas in their contracts' rejection logs, once an hour, as a producer retries with each record. */
@Component
class RejectionRecorder {
    private static final String ATTEMPT = "attempt";

    private final Cache<Object, Boolean> recorded = Caffeine.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofHours(1))
            .build();

    static Stream<SchemaVerdict.Refused> among(List<SchemaVerdict> verdicts) {
        return verdicts.stream().filter(SchemaVerdict.Refused.class::isInstance).map(SchemaVerdict.Refused.class::cast);
    }

    void throwIfAny(SubjectName subject, SubmittedSchema submitted, List<SchemaVerdict> verdicts) {
        List<SchemaVerdict.Refused> refusals = among(verdicts).toList();
        if (refusals.isEmpty()) {
            return;
        }
        String detail = refusals.stream().map(SchemaVerdict.Refused::detail).collect(Collectors.joining("\n"));
        String attempt = Sha256.of(subject + "\n" + submitted.content() + detail);
        if (recorded.getIfPresent(attempt) == null) {
            refusals.forEach(refusal -> refusal.contract()
                    .recordRefusal(
                            refusal.version(),
                            refusal.code(),
                            refusal.detail(),
                            refusal.findings(),
                            "subject:" + subject));
        }
        throw Refusal.byGate(ConfluentError.INCOMPATIBLE.code(), detail).with(ATTEMPT, attempt);
    }

    /** Runs a decision, and remembers its refusal only after that is stored, so that a failed write is tried again. */
    <R> R remembering(Supplier<R> decision) {
        try {
            return decision.get();
        } catch (Refusal refusal) {
            Optional.ofNullable(refusal.facts().get(ATTEMPT))
                    .ifPresent(attempt -> recorded.asMap().putIfAbsent(attempt, true));
            throw refusal;
        }
    }
}
