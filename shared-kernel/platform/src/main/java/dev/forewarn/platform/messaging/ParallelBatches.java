package dev.forewarn.platform.messaging;

import dev.forewarn.events.Envelope;
import dev.forewarn.events.id.ContractId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the messages that can be handled at the same time. */
final class ParallelBatches {
    private ParallelBatches() {}

    /**
     * Each contract's messages keep their order, one in a round. A message about no contract, such as a team's, has a
     * round to itself, and none passes it.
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
