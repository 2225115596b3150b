package dev.forewarn.platform.view;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoDatabase;
import dev.forewarn.platform.TestDatabase;
import java.util.List;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ViewStoreTest {
    private final MongoDatabase database = TestDatabase.fresh();
    private final ViewStore<String> store = new ViewStore<>(database, "things", String.class, "team");

    @AfterEach
    void drop() {
        database.drop();
    }

    @Test
    void addingWhatIsPartlyThereLosesAndDoublesNothing() {
        store.add(List.of(item("2", "old")));

        store.add(List.of(item("1", "before"), item("2", "new"), item("3", "after"), item("3", "after")));
        store.add(List.of());

        assertThat(store.all(ViewStore.where("team", "billing"))).containsExactly("before", "new", "after");
    }

    private static ViewStore.Item<String> item(String key, String value) {
        return new ViewStore.Item<>(key, new Document("team", "billing"), value);
    }
}
