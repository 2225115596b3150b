package dev.forewarn.events.id;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ConsumerOrderTest {
    @Test
    void consumersAreInTheOrderOfTheirTextEvenWhereOneTeamsNameStartsAnothers() {
        List<String> texts = List.of("a/z", "a/b", "a-b/a", "a.b/a", "ab/a", "a0/a", "?/a", "?/b", "b/a", "0/a");

        for (String one : texts) {
            for (String other : texts) {
                assertThat(Integer.signum(ConsumerId.parse(one).compareTo(ConsumerId.parse(other))))
                        .as("%s and %s", one, other)
                        .isEqualTo(Integer.signum(one.compareTo(other)));
            }
        }
    }
}
