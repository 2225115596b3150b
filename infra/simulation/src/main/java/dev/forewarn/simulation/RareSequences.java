package dev.forewarn.simulation;

import dev.forewarn.simulation.oracle.ConsumerNames;
import dev.forewarn.simulation.oracle.OracleLocation;
import dev.forewarn.simulation.oracle.OracleMajor;
import dev.forewarn.simulation.oracle.VersionShape;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Sequences of steps on one contract that chance alone seldom puts in this order. Their details are random. */
record RareSequences(
        ProducerSteps producer, ConsumerSteps crowd, ClaimSteps claimants, FaultSteps weather, SeededRandom dice) {

    /** @param others the consumers of all contracts, this one included */
    void playOne(List<ConsumerSteps> others) {
        switch (dice.below(9)) {
            case 0, 1 -> flood(dice.oneIn(2) ? crowd : dice.among(others));
            case 2, 3 -> contest(claimants::claimAsOwner);
            case 4, 5 -> contest(claimants::claimAsOwnTeam, claimants::claimAsRival);
            case 6 -> rareReader();
            case 7 -> secondContract();
            default -> {
                String field = producer.anyField();
                crowd.readField("heir/newcomer", field);
                breakAfterNotice(field);
            }
        }
    }

    /** Tries the gates while the events that should shut them are held back. */
    void longOutage() {
        crowd.readField("heir/newcomer", producer.anyField());
        crowd.subscribe();
        weather.linger();
        producer.publish();
        producer.retire();
    }

    /** Breaks a field while the event about its reader waits behind those of many other readers. */
    private void flood(ConsumerSteps flooding) {
        String field = producer.anyField();
        flooding.flood();
        crowd.readField("heir/newcomer", field);
        producer.breakInPlace(field);
    }

    /** Teams claim a reader before or after it is seen, in any order. */
    private void contest(Runnable... claims) {
        String field = producer.anyField();
        List<Runnable> steps = new ArrayList<>(List.of(claims));
        steps.add(() -> crowd.readField(ConsumerNames.UNCLAIMED + "/" + ClaimSteps.CONTESTED, field));
        Collections.shuffle(steps, dice.random());
        steps.forEach(Runnable::run);
        breakAfterNotice(field);
    }

    /** A change comes when a reader that reads every other month is due again. */
    private void rareReader() {
        String field = producer.anyField();
        for (int reads = 0; reads < 2; reads++) {
            crowd.readField("heir/newcomer", field);
            weather.pass(Duration.ofDays(50L + dice.below(20)));
        }
        producer.breakInPlace(field);
    }

    /** The owner describes a table once more, after it was read, and changes it under that second contract. */
    private void secondContract() {
        Scenario scenario = crowd.stage();
        OracleMajor major = crowd.dataset().ledger().current();
        VersionShape shape = VersionShape.first("copy", ProducerSteps.terms(dice))
                .at(major.latest().place().spelled(OracleLocation.Spelling.LONG));
        Set<String> shared = new TreeSet<>(shape.fields().keySet());
        shared.retainAll(major.latest().fields().keySet());
        if (major.live() && !shared.isEmpty()) {
            String field = dice.among(List.copyOf(shared));
            Instant at = scenario.world().now();
            boolean acknowledged = crowd.readField("heir/early", field);
            Instant answeredAt = scenario.world().now();
            SimulatedContract second = scenario.open(crowd.dataset().ledger().owner(), shape);
            if (second.ledger().majors().isEmpty()) {
                // The registration failed, as the registry was down.
                scenario.datasets().remove(second);
                return;
            }
            second.promise().uses().read("early", 1, Set.of(field), true, at, answeredAt, acknowledged);
            new ProducerSteps(scenario, second, dice).breakInPlace(field);
        }
    }

    private void breakAfterNotice(String field) {
        producer.breakInPlace(field);
        // Long enough for any notice, and too short for a read to lapse.
        weather.pass(Duration.ofDays(31));
        producer.publish();
    }
}
