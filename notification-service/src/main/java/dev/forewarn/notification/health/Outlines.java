package dev.forewarn.notification.health;

import com.mongodb.client.MongoDatabase;
import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.platform.decision.Refusal;
import dev.forewarn.platform.view.Shelf;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.bson.Document;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The majors of all contracts, as the registry has told of them. */
@Component
class Outlines {

    private final Shelf<Outline> shelf;

    Outlines(MongoDatabase database) {
        shelf = new Shelf<>(database, "outlines", Outline.class, "contract");
    }

    /** The newest major first. */
    List<Outline> of(ContractId contract) {
        return shelf.all(Shelf.where("contract", contract)).stream()
                .sorted(Comparator.comparing(Outline::major).reversed())
                .toList();
    }

    Optional<Outline> find(ContractId contract, int major) {
        return shelf.one("_id", key(contract, major));
    }

    /** The major that a caller means. */
    Outline live(ContractId contract, @Nullable Integer major) {
        List<Outline> all = of(contract);
        if (all.isEmpty()) {
            throw Refusal.notFound("contract", contract);
        }
        List<Outline> live = all.stream().filter(one -> !one.retired()).toList();
        List<Outline> meant = live.stream()
                .filter(one -> major == null || one.major() == major)
                .toList();
        if (meant.size() == 1) {
            return meant.get(0);
        }
        String choice = live.isEmpty()
                ? "It has no live major."
                : "Give as 'major' one of: %s."
                        .formatted(
                                Wording.list(live.stream().map(Outline::major).toList()));
        if (major == null) {
            throw Refusal.invalid("major-required", "Which major of %s is meant? %s".formatted(contract, choice));
        }
        throw all.stream().anyMatch(one -> one.major() == major)
                ? Refusal.conflict("major-retired", "%s v%d is retired. %s".formatted(contract, major, choice))
                : Refusal.invalid("unknown-major", "%s has no v%d. %s".formatted(contract, major, choice));
    }

    void put(Outline outline) {
        shelf.put(List.of(new Shelf.Item<>(
                key(outline.contract(), outline.major()),
                new Document("contract", outline.contract().value()),
                outline)));
    }

    private static String key(ContractId contract, int major) {
        return contract + "/" + major;
    }
}
