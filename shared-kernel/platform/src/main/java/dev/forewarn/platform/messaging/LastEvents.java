package dev.forewarn.platform.messaging;

import dev.forewarn.events.TeamEvent;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.platform.log.ChainedStorageEngine;
import dev.forewarn.platform.log.LogHead;
import dev.forewarn.platform.log.LoggedEvent;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the number of the last event about each contract in this service's log, whichever replica wrote it. For a
 * contract with no event since tracking began, it gives that starting point. Too high a number only delays a gate.
 */
final class LastEvents {
    /** If more events than this are unread, it is quicker to start tracking again from the head. */
    private static final int MOST_READ = 50_000;

    private final Supplier<LogHead> logHead;
    private final ChainedStorageEngine storage;
    private final EventTranslator translator;
    private final Map<ContractId, Long> byContract = new HashMap<>();
    private long forAll;
    private long seen;

    LastEvents(Supplier<LogHead> logHead, ChainedStorageEngine storage, EventTranslator translator) {
        this.logHead = logHead;
        this.storage = storage;
        this.translator = translator;
        startAt(logHead.get().event());
    }

    /** @param contract null for the end of the log */
    long about(@Nullable ContractId contract) {
        long head = logHead.get().event();
        return contract == null ? head : about(contract, head);
    }

    private synchronized long about(ContractId contract, long head) {
        if (head - seen > MOST_READ) {
            startAt(head);
        } else if (head > seen) {
            storage.eventsFrom(seen + 1).limit(head - seen).forEach(this::note);
        }
        return Math.max(forAll, byContract.getOrDefault(contract, 0L));
    }

    private void note(LoggedEvent event) {
        translator.publish(event.payload()).ifPresent(published -> {
            ContractId contract = published.contract();
            if (contract != null) {
                byContract.put(contract, event.number());
            } else if (published instanceof TeamEvent) {
                // Whether a team is external decides its notice period on every contract.
                forAll = event.number();
            }
        });
        seen = event.number();
    }

    private void startAt(long head) {
        byContract.clear();
        forAll = head;
        seen = head;
    }
}
