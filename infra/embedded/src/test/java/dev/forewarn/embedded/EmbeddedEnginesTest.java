package dev.forewarn.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import java.nio.file.Path;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedEnginesTest {

    @Test
    void documentsAndMessagesOutliveARestart(@TempDir Path parent) throws Exception {
        Path folder = parent.resolve("odd name? #1");
        try (EmbeddedEngines engines = EmbeddedEngines.start(folder);
                MongoClient client = MongoClients.create(engines.mongoUri())) {
            client.getDatabase("db").getCollection("c").insertOne(new Document("_id", 1));
            Topic.create(engines.kafkaServers());
            Topic.send(engines.kafkaServers(), "before");
        }
        try (EmbeddedEngines engines = EmbeddedEngines.start(folder);
                MongoClient client = MongoClients.create(engines.mongoUri())) {
            assertThat(client.getDatabase("db").getCollection("c").find()).containsExactly(new Document("_id", 1));
            Topic.send(engines.kafkaServers(), "after");
            assertThat(Topic.read(engines.kafkaServers(), 2)).containsExactly("before", "after");
        }
    }
}
