package dev.forewarn.notification.health;

import com.mongodb.client.MongoDatabase;
import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.platform.messaging.PeerServices;
import dev.forewarn.platform.view.ViewStore;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.bson.Document;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** This service's copy of the majors of all contracts. */
@Component
class MonitoredMajors {

    private final PeerServices peers;
    private final ViewStore<MonitoredMajor> store;

    MonitoredMajors(MongoDatabase database, PeerServices peers) {
        this.peers = peers;
        store = new ViewStore<>(database, "outlines", MonitoredMajor.class, "contract");
    }

    /** Returns a contract's majors, newest first. */
    List<MonitoredMajor> of(ContractId contract) {
        return store.all(ViewStore.where("contract", contract)).stream()
                .sorted(Comparator.comparing(MonitoredMajor::major).reversed())
                .toList();
    }

    /** The same for a contract that a caller names, which may have been published a moment ago. */
    List<MonitoredMajor> require(Caller caller, ContractId contract) {
        caller.requireVisible(contract);
        peers.catchUp();
        List<MonitoredMajor> majors = of(contract);
        if (majors.isEmpty()) {
            throw Refusal.notFound("contract", contract);
        }
        return majors;
    }

    Optional<MonitoredMajor> find(ContractId contract, int major) {
        return store.one("_id", key(contract, major));
    }

    /** Returns the live major with this number, or the only live one if the number is null. Otherwise it refuses. */
    MonitoredMajor live(ContractId contract, @Nullable Integer major) {
        List<MonitoredMajor> all = of(contract);
        if (all.isEmpty()) {
            throw Refusal.notFound("contract", contract);
        }
        List<MonitoredMajor> live = all.stream().filter(one -> !one.retired()).toList();
        List<MonitoredMajor> meant = live.stream()
                .filter(one -> major == null || one.major() == major)
                .toList();
        if (meant.size() == 1) {
            return meant.get(0);
        }
        String choice = live.isEmpty()
                ? "It has no live major."
                : "Give as 'major' one of: %s."
                        .formatted(Wording.list(
                                live.stream().map(MonitoredMajor::major).toList()));
        if (major == null) {
            throw Refusal.invalid("major-required", "Which major of %s is meant? %s".formatted(contract, choice));
        }
        throw all.stream().anyMatch(one -> one.major() == major)
                ? Refusal.conflict("major-retired", "%s v%d is retired. %s".formatted(contract, major, choice))
                : Refusal.invalid("unknown-major", "%s has no v%d. %s".formatted(contract, major, choice));
    }

    void put(MonitoredMajor monitored) {
        store.put(List.of(new ViewStore.Item<>(
                key(monitored.contract(), monitored.major()),
                new Document("contract", monitored.contract().value()),
                monitored)));
    }

    private static String key(ContractId contract, int major) {
        return contract + "/" + major;
    }
}
