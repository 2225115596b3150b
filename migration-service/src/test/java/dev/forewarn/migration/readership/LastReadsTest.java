package dev.forewarn.migration.readership;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LastReadsTest {
    private final Random random = new Random(4);

    @Test
    void sightingsAddUpTheSameInAnyOrderAndHoweverOften() {
        for (int round = 0; round < 5000; round++) {
            LastReads one = any();
            LastReads other = any();
            LastReads sum = one.plus(other);

            assertThat(other.plus(one)).isEqualTo(sum);
            assertThat(sum.plus(one).plus(other)).isEqualTo(sum);
            assertThat(sum.last()).isEqualTo(Collections.max(List.of(one.last(), other.last())));
        }
    }

    private LastReads any() {
        return new LastReads(time(), time(), times(), times());
    }

    private Map<String, Instant> times() {
        return Stream.of("a", "b")
                .filter(name -> random.nextBoolean())
                .collect(Collectors.toMap(name -> name, name -> time()));
    }

    private Instant time() {
        return Instant.ofEpochSecond(random.nextInt(2));
    }
}
