package dev.forewarn.platform;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import dev.forewarn.embedded.EmbeddedMongo;
import dev.forewarn.platform.view.RealTimeWait;
import java.net.URI;
import java.time.Duration;
import java.util.UUID;
import org.bson.Document;

/** An empty database: on the mongod that {@code -Dforewarn.test.mongodb} names, or else on the embedded one. */
public final class TestDatabase {
    public static final String URI = uri();

    private static final MongoClient CLIENT = MongoClients.create(URI);

    private TestDatabase() {}

    public static MongoDatabase fresh() {
        return CLIENT.getDatabase("forewarn_test_" + UUID.randomUUID());
    }

    private static String uri() {
        String given = System.getProperty("forewarn.test.mongodb", "");
        if (given.isEmpty()) {
            return EmbeddedMongo.inMemory().uri();
        }
        initiateReplicaSet(given);
        return given;
    }

    /** A mongod that was just started with {@code --replSet} has no shell to do this from. */
    private static void initiateReplicaSet(String uri) {
        try (MongoClient client = MongoClients.create(uri)) {
            MongoDatabase admin = client.getDatabase("admin");
            Document hello = admin.runCommand(new Document("hello", 1));
            if (hello.getBoolean("isreplicaset", false)) {
                admin.runCommand(new Document("replSetInitiate", new Document()));
                assertThat(RealTimeWait.await(
                                Duration.ofMinutes(1),
                                () -> admin.runCommand(new Document("hello", 1)).getBoolean("isWritablePrimary")))
                        .isTrue();
            }
        }
    }
}
