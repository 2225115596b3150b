package dev.forewarn.platform.messaging;

import dev.forewarn.events.Envelope;
import dev.forewarn.events.id.ContractId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Splits messages into rounds, within which they can be handled at the same time. */
final class ParallelBatches {
    private ParallelBatches() {}

    /**
     * A round has at most one message about each contract, which keeps their order. A message about no contract, such
     * as one about a team, has a round to itself, and no other message overtakes it.
     */
    static List<List<Envelope>> of(List<Envelope> messages) {
        List<List<Envelope>> rounds = new ArrayList<>();
        Map<ContractId, Integer> next = new HashMap<>();
        int first = 0;
        for (Envelope message : messages) {
            ContractId contract = message.contract();
            int round = contract == null ? rounds.size() : next.getOrDefault(contract, first);
            if (round == rounds.size()) {
                rounds.add(new ArrayList<>());
            }
            rounds.get(round).add(message);
            if (contract == null) {
                first = round + 1;
                next.clear();
            } else {
                next.put(contract, round + 1);
            }
        }
        return rounds;
    }
}
