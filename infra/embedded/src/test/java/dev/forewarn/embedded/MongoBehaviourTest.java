package dev.forewarn.embedded;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.gt;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.lte;
import static com.mongodb.client.model.Filters.nin;
import static com.mongodb.client.model.Indexes.ascending;
import static com.mongodb.client.model.Sorts.descending;
import static com.mongodb.client.model.Updates.combine;
import static com.mongodb.client.model.Updates.inc;
import static com.mongodb.client.model.Updates.max;
import static com.mongodb.client.model.Updates.set;
import static com.mongodb.client.model.Updates.setOnInsert;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import com.mongodb.MongoBulkWriteException;
import com.mongodb.MongoCommandException;
import com.mongodb.MongoException;
import com.mongodb.ReadConcern;
import com.mongodb.WriteConcern;
import com.mongodb.bulk.BulkWriteError;
import com.mongodb.bulk.BulkWriteResult;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.InsertManyOptions;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.ReturnDocument;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.UUID;
import java.util.stream.LongStream;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the services rely on. With {@code -Dforewarn.test.mongodb=URI} the same tests run against a real server. */
class MongoBehaviourTest {

    private static final int DUPLICATE_KEY = 11000;
    private static final UpdateOptions UPSERT = new UpdateOptions().upsert(true);
    private static final EmbeddedMongo EMBEDDED = EmbeddedMongo.inMemory();
    private static final MongoClient CLIENT =
            MongoClients.create(System.getProperty("forewarn.test.mongodb", EMBEDDED.uri()));

    private final MongoDatabase database = CLIENT.getDatabase("test-" + UUID.randomUUID())
            .withReadConcern(ReadConcern.MAJORITY)
            .withWriteConcern(WriteConcern.MAJORITY.withJournal(true));
    private final MongoCollection<Document> commits = database.getCollection("commits");
    private final MongoCollection<Document> views = database.getCollection("views");

    @BeforeEach
    void index() {
        commits.createIndex(ascending("keys"), new IndexOptions().unique(true));
    }

    @AfterEach
    void dropDatabase() {
        database.drop();
    }

    @AfterAll
    static void stop() {
        CLIENT.close();
        EMBEDDED.close();
    }

    @Test
    void anOrderedInsertStopsAtATakenKeyAndLeavesNothingOfThatDocument() {
        commits.insertOne(commit(1, "a", "b"));

        var refusal = catchThrowableOfType(
                MongoBulkWriteException.class,
                () -> commits.insertMany(List.of(commit(2, "c"), commit(3, "d", "b"), commit(4, "e"))));

        assertThat(refusal.getWriteErrors())
                .extracting(BulkWriteError::getIndex, BulkWriteError::getCode)
                .containsExactly(tuple(1, DUPLICATE_KEY));
        assertThat(refusal.getWriteErrors().get(0).getMessage()).contains("index: keys_1 dup key: { keys: \"b\" }");
        assertThat(refusal.getWriteResult().getInsertedCount()).isEqualTo(1);
        assertThat(ids(in("keys", "a", "c", "d", "e"))).containsExactlyInAnyOrder(1L, 2L);
        commits.insertMany(List.of(commit(3, "d"), commit(4, "e")));
        assertThat(commits.countDocuments()).isEqualTo(4);
    }

    @Test
    void aTakenIdIsReportedBeforeATakenKey() {
        commits.insertOne(commit(1, "a"));

        assertThatExceptionOfType(MongoException.class)
                .isThrownBy(() -> commits.insertOne(commit(1, "a", "b")))
                .withMessageContaining("index: _id_ dup key");
        assertThat(ids(eq("keys", "b"))).isEmpty();
    }

    @Test
    void anUnorderedInsertGoesOnPastDuplicates() {
        var refusal = catchThrowableOfType(
                MongoBulkWriteException.class,
                () -> commits.insertMany(
                        List.of(commit(1, "a"), commit(2, "a"), commit(3, "b", "b")),
                        new InsertManyOptions().ordered(false)));

        assertThat(refusal.getWriteResult().getInsertedCount()).isEqualTo(2);
        assertThat(ids(new Document())).containsExactly(1L, 3L);
    }

    @Test
    void aDocumentIsFoundOnceByAnyOfItsKeys() {
        commits.insertMany(List.of(commit(1, "a", "b"), commit(2, "c", "d"), commit(3, "e")));

        assertThat(ids(in("keys", "missing", "a", "b", "d"))).containsExactlyInAnyOrder(1L, 2L);
        assertThat(ids(and(in("keys", "missing", "b", "d"), gt("_id", 1L)))).containsExactly(2L);
        assertThat(commits.countDocuments(in("keys", "missing", "d"))).isEqualTo(1);
        assertThat(ids(in("keys", List.of()))).isEmpty();
        assertThat(ids(nin("keys", "missing", "b", "d"))).containsExactly(3L);
    }

    @Test
    void longIdsAreFoundRangedAndSortedExactly() {
        long big = (1L << 53) + 1;
        commits.insertMany(List.of(commit(10, "a"), commit(big, "b"), commit(big - 1, "c"), commit(9, "d")));

        assertThat(ids(in("_id", 9, big, 11L))).containsExactlyInAnyOrder(9L, big);
        assertThat(ids(and(gt("_id", 9L), lte("_id", big - 1)))).containsExactlyInAnyOrder(10L, big - 1);
        assertThat(ids(and(gt("_id", 10L), lte("_id", 9L)))).isEmpty();
        assertThat(commits.find().sort(descending("_id")).limit(1)).containsExactly(commit(big, "b"));
    }

    @Test
    void updatesAndDeletesFreeTheKeysTheyGiveUp() {
        commits.insertMany(List.of(commit(1, "a", "b"), commit(2, "c")));

        assertThatExceptionOfType(MongoException.class)
                .isThrownBy(() -> commits.replaceOne(eq("_id", 1L), commit(1, "z", "c")))
                .matches(e -> e.getCode() == DUPLICATE_KEY);
        assertThat(ids(in("keys", "z"))).isEmpty();
        commits.replaceOne(eq("_id", 1L), commit(1, "b", "z"));
        commits.deleteOne(eq("keys", "c"));
        commits.insertOne(commit(3, "a", "c"));

        assertThat(commits.find()).containsExactly(commit(1, "b", "z"), commit(3, "a", "c"));
    }

    @Test
    void upsertsMakeADocumentOnce() {
        for (int round = 1; round <= 2; round++) {
            views.replaceOne(eq("_id", "r"), new Document("round", round), new ReplaceOptions().upsert(true));
            views.updateOne(eq("_id", "u"), inc("rounds", 1), UPSERT);
        }

        assertThat(views.find())
                .containsExactly(
                        new Document("_id", "r").append("round", 2), new Document("_id", "u").append("rounds", 2));
    }

    @Test
    void anUnorderedBulkCountsReads() {
        BulkWriteResult result = views.bulkWrite(
                List.of(read("x", 20, 2), read("y", 5, 1), read("x", 10, 3), read("y", 6, 1)),
                new BulkWriteOptions().ordered(false));

        assertThat(result.getUpserts()).hasSize(2);
        assertThat(result.getModifiedCount()).isEqualTo(2);
        assertThat(views.find())
                .extracting(d -> d.get("_id"), d -> d.get("first"), d -> d.get("last"), d -> d.get("count"))
                .containsExactly(tuple("x", at(20), at(20), 5L), tuple("y", at(5), at(6), 2L));
    }

    @Test
    void anOrderedBulkOfUpdatesStopsAtItsFirstError() {
        var refusal = catchThrowableOfType(
                MongoBulkWriteException.class,
                () -> commits.bulkWrite(List.of(claim(1, "a"), claim(2, "b"), claim(3, "a"), claim(4, "c"))));

        assertThat(refusal.getWriteErrors())
                .extracting(BulkWriteError::getIndex)
                .containsExactly(2);
        assertThat(refusal.getWriteResult().getUpserts())
                .extracting(upsert -> upsert.getIndex())
                .containsExactly(0, 1);
        assertThat(ids(new Document())).containsExactly(1L, 2L);
    }

    @Test
    void findOneAndUpdateTakesALeaseOnlyWhenItIsFree() {
        var options = new FindOneAndUpdateOptions().upsert(true).returnDocument(ReturnDocument.AFTER);
        Bson free = and(eq("_id", "lease"), eq("owner", null));

        assertThat(views.findOneAndUpdate(free, set("owner", "a"), options)).containsEntry("owner", "a");
        assertThat(views.findOneAndUpdate(free, set("owner", "b"))).isNull();
        assertThatExceptionOfType(MongoCommandException.class)
                .isThrownBy(() -> views.findOneAndUpdate(free, set("owner", "b"), options))
                .matches(e -> e.getCode() == DUPLICATE_KEY);
        assertThat(views.findOneAndUpdate(eq("_id", "lease"), set("owner", "c")))
                .containsEntry("owner", "a");
    }

    @Test
    void dropTakesTheIndexesAndMayBeRepeated() {
        commits.insertOne(commit(1, "a"));

        commits.drop();
        commits.drop();
        commits.insertMany(List.of(commit(1, "a"), commit(2, "a")));

        assertThat(ids(eq("keys", "a"))).containsExactly(1L, 2L);
    }

    @Test
    void aUniqueIndexCannotBeBuiltOverDuplicates() {
        views.insertMany(List.of(commit(1, "a"), commit(2, "a")));

        assertThatExceptionOfType(MongoException.class)
                .isThrownBy(() -> views.createIndex(ascending("keys"), new IndexOptions().unique(true)))
                .withMessageContaining("E11000");
        assertThat(views.listIndexes()).hasSize(1);
    }

    @Test
    void anAnswerLargerThanOneMessageArrivesWhole() {
        String text = "x".repeat(9 << 20);
        LongStream.range(0, 6).forEach(id -> views.insertOne(new Document("_id", id).append("text", text)));

        assertThat(views.find().map(d -> d.getString("text").length()).into(new ArrayList<>()))
                .hasSize(6)
                .containsOnly(text.length());
        assertThatExceptionOfType(MongoException.class)
                .isThrownBy(() -> views.updateOne(eq("_id", 0L), set("more", text)));
        assertThat(views.find(eq("_id", 0L)).first().keySet()).containsExactly("_id", "text");
    }

    @Test
    void helloAnswersAsAPrimary() {
        assertThat(CLIENT.getDatabase("admin").runCommand(new Document("hello", 1)))
                .containsEntry("isWritablePrimary", true)
                .containsKey("maxWireVersion");
    }

    private List<Long> ids(Bson filter) {
        return commits.find(filter).map(commit -> commit.getLong("_id")).into(new ArrayList<>());
    }

    private static Document commit(long id, String... keys) {
        return new Document("_id", id).append("keys", List.of(keys));
    }

    private static UpdateOneModel<Document> claim(long id, String key) {
        return new UpdateOneModel<>(eq("_id", id), set("keys", List.of(key)), UPSERT);
    }

    private static UpdateOneModel<Document> read(String reader, int second, long count) {
        Bson update = combine(max("last", at(second)), inc("count", count), setOnInsert("first", at(second)));
        return new UpdateOneModel<>(eq("_id", reader), update, UPSERT);
    }

    private static Date at(int second) {
        return Date.from(Instant.ofEpochSecond(second));
    }
}
