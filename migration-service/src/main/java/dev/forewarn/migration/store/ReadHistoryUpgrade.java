package dev.forewarn.migration.store;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.migration.directory.DirectoryRepository;
import dev.forewarn.migration.directory.DirectorySnapshot;
import dev.forewarn.platform.sweep.Sweep;
import dev.forewarn.platform.sweep.Upgrades;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.bson.Document;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/**
 * Upgrades data of format 1, which kept neither the gaps between a reader's days nor the original names of claimed
 * readers. It derives both from the daily counts and the claims, and has the sweep recheck every reader.
 */
@Component
@Order(0)
record ReadHistoryUpgrade(
        MongoDatabase database,
        ReadDays readDays,
        ClaimedReads claimedReads,
        DirectoryRepository directory,
        Upgrades upgrades)
        implements Sweep {
    private static final int BATCH = 1000;

    @Override
    public void sweep() {
        upgrades.once("read-days", () -> {
            noteDays();
            revisitReaders();
        });
    }

    /** A count's id is "day contract major consumer". */
    private void noteDays() {
        List<ReadDays.Entry> entries = new ArrayList<>();
        for (Document count : database.getCollection("reads").find()) {
            String[] id = count.getString("_id").split(" ", 4);
            ReaderKey reader = new ReaderKey(new ContractId(id[1]), Integer.parseInt(id[2]), ConsumerId.parse(id[3]));
            entries.add(new ReadDays.Entry(reader, "", LocalDate.parse(id[0]), List.of()));
            if (entries.size() == BATCH) {
                readDays.add(entries);
                entries.clear();
            }
        }
        readDays.add(entries);
    }

    private void revisitReaders() {
        MongoCollection<Document> lastReadsCollection = database.getCollection("sightings");
        DirectorySnapshot names = directory.names();
        for (Document stored : lastReadsCollection.find().into(new ArrayList<>())) {
            ReaderKey reader = LastReadsDocuments.readerOf(stored);
            ConsumerId consumer = reader.consumer();
            if (consumer.team() != null && names.whoIs(consumer.name()).contains(consumer)) {
                claimedReads.add(List.of(new ClaimedReads.Entry(
                        reader.as(new ConsumerId(null, consumer.name())),
                        LastReadsDocuments.lastReadsOf(stored),
                        List.of(consumer))));
            }
            lastReadsCollection.updateOne(Filters.eq(reader.key()), Updates.min(LastReadsDocuments.OLDEST, 0L));
        }
        claimedReads.flush();
    }
}
