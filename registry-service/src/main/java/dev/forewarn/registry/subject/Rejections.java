package dev.forewarn.registry.subject;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.forewarn.events.id.Sha256;
import dev.forewarn.platform.decision.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Enters refused schemas in their contracts' rejection logs. A producer tries again with each record, and is entered once an hour. */
@Component
class Rejections {
    private static final String ATTEMPT = "attempt";

    private final Cache<Object, Boolean> entered = Caffeine.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofHours(1))
            .build();

    static Stream<Ruling.Refused> among(List<Ruling> rulings) {
        return rulings.stream().filter(Ruling.Refused.class::isInstance).map(Ruling.Refused.class::cast);
    }

    void throwIfAny(SubjectName subject, Offer offer, List<Ruling> rulings) {
        List<Ruling.Refused> refusals = among(rulings).toList();
        if (refusals.isEmpty()) {
            return;
        }
        String detail = refusals.stream().map(Ruling.Refused::detail).collect(Collectors.joining("\n"));
        String attempt = Sha256.of(subject + "\n" + offer.content() + detail);
        if (entered.getIfPresent(attempt) == null) {
            refusals.forEach(refusal -> refusal.contract()
                    .recordRefusal(
                            refusal.version(),
                            refusal.code(),
                            refusal.detail(),
                            refusal.findings(),
                            "subject:" + subject));
        }
        throw Refusal.byGate(Fault.INCOMPATIBLE.code(), detail).with(ATTEMPT, attempt);
    }

    /** Runs a decision. A refusal counts as entered only once that decision is stored. */
    <R> R remembering(Supplier<R> decision) {
        try {
            return decision.get();
        } catch (Refusal refusal) {
            Optional.ofNullable(refusal.facts().get(ATTEMPT))
                    .ifPresent(attempt -> entered.asMap().putIfAbsent(attempt, true));
            throw refusal;
        }
    }
}
