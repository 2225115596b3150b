package dev.forewarn.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.embedded.EmbeddedMongo;
import org.junit.jupiter.api.Test;

class DemoCommandTest {
    @Test
    void aDatabaseThatAFlagNamesIsRefused() {
        try (EmbeddedMongo mongo = EmbeddedMongo.inMemory()) {
            assertThat(Operator.run(2, "demo", "--port=0", "--forewarn.mongodb-uri=" + mongo.uri()))
                    .contains("never runs on a real database");
        }
    }
}
