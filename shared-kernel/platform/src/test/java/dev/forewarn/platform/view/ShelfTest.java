package dev.forewarn.platform.view;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoDatabase;
import dev.forewarn.platform.TestDatabase;
import java.util.List;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ShelfTest {
    private final MongoDatabase database = TestDatabase.fresh();
    private final Shelf<String> shelf = new Shelf<>(database, "things", String.class, "team");

    @AfterEach
    void drop() {
        database.drop();
    }

    @Test
    void addingWhatIsPartlyThereLosesAndDoublesNothing() {
        shelf.add(List.of(item("2", "old")));

        shelf.add(List.of(item("1", "before"), item("2", "new"), item("3", "after"), item("3", "after")));
        shelf.add(List.of());

        assertThat(shelf.all(Shelf.where("team", "billing"))).containsExactly("before", "new", "after");
    }

    private static Shelf.Item<String> item(String key, String value) {
        return new Shelf.Item<>(key, new Document("team", "billing"), value);
    }
}
