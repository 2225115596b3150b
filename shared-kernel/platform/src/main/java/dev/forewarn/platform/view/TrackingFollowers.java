package dev.forewarn.platform.view;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import dev.forewarn.events.EventJson;
import dev.forewarn.platform.log.BulkEvent;
import dev.forewarn.platform.log.LoggedEvent;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.axonframework.common.transaction.NoTransactionManager;
import org.axonframework.eventhandling.EventMessage;
import org.axonframework.eventhandling.EventMessageHandler;
import org.axonframework.eventhandling.GlobalSequenceTrackingToken;
import org.axonframework.eventhandling.PropagatingErrorHandler;
import org.axonframework.eventhandling.SimpleEventHandlerInvoker;
import org.axonframework.eventhandling.TrackingEventProcessor;
import org.axonframework.eventhandling.TrackingEventProcessorConfiguration;
import org.axonframework.eventhandling.tokenstore.TokenStore;
import org.axonframework.eventsourcing.eventstore.EventStore;
import org.axonframework.extensions.mongo.DefaultMongoTemplate;
import org.axonframework.extensions.mongo.eventsourcing.tokenstore.MongoTokenStore;
import org.axonframework.messaging.unitofwork.BatchingUnitOfWork;
import org.axonframework.messaging.unitofwork.CurrentUnitOfWork;
import org.axonframework.serialization.jackson3.Jackson3Serializer;
import org.bson.Document;
import org.bson.conversions.Bson;

/** Followers as Axon tracking processors, with their tokens in MongoDB. */
public final class TrackingFollowers implements LogFollowers {
    private static final String TOKENS = "tokens";
    private static final int BATCH = 200;

    /** During a burst, a follower pauses to let events gather, since a batch costs about the same whatever its size. */
    private static final Duration GATHERING = Duration.ofMillis(150);

    /** A batch with the events of this many requests is part of a burst. */
    private static final int REQUESTS_IN_A_BURST = 4;

    private final EventStore store;
    private final CollectionWatch watch;
    private final Map<String, Supplier<Long>> positions = new ConcurrentHashMap<>();
    private final TokenStore tokens;
    private final MongoCollection<Document> storedTokens;

    /** @param node names this replica; with the same name after a crash, it need not wait for its old claims to end */
    public TrackingFollowers(EventStore store, MongoDatabase database, CollectionWatch watch, String node) {
        this.store = store;
        this.watch = watch;
        this.storedTokens = database.getCollection(TOKENS);
        MongoTokenStore.Builder settings = MongoTokenStore.builder()
                .mongoTemplate(DefaultMongoTemplate.builder()
                        .mongoDatabase(database)
                        .trackingTokensCollectionName(TOKENS)
                        .build())
                .serializer(Jackson3Serializer.builder().build())
                .contentType(String.class)
                .nodeId(node);
        this.tokens = watch.soleWriter() ? new UncontestedTokenStore(settings) : settings.build();
    }

    /** Skips the renewal of a token's claim, which is a disk write each second that only another replica would read. */
    private static final class UncontestedTokenStore extends MongoTokenStore {
        UncontestedTokenStore(Builder settings) {
            super(settings);
        }

        @Override
        public void extendClaim(String processorName, int segment) {}
    }

    @Override
    public TrackingEventProcessor follower(String name, Consumer<List<LoggedEvent>> onBatch) {
        EventMessageHandler handler = event -> {
            BatchingUnitOfWork<?> batch = (BatchingUnitOfWork<?>) CurrentUnitOfWork.get();
            if (batch.isLastMessage()) {
                List<LoggedEvent> events = batch.getMessages().stream()
                        .map(message -> LoggedEvent.of((EventMessage<?>) message))
                        .toList();
                onBatch.accept(events);
                if (events.size() < BATCH && isBurst(events)) {
                    LockSupport.parkNanos(GATHERING.toNanos());
                }
            }
            return true;
        };
        return TrackingEventProcessor.builder()
                .name(name)
                .messageSource(store)
                .tokenStore(tokens)
                .transactionManager(NoTransactionManager.instance())
                .storingTokensAfterProcessing()
                .eventHandlerInvoker(SimpleEventHandlerInvoker.builder()
                        .eventHandlers(handler)
                        .listenerInvocationErrorHandler(PropagatingErrorHandler.instance())
                        .build())
                .trackingEventProcessorConfiguration(TrackingEventProcessorConfiguration.forSingleThreadedProcessing()
                        .andBatchSize(BATCH)
                        .andTokenClaimInterval(1, TimeUnit.SECONDS)
                        .andInitialTrackingToken(source -> source.createTailToken()))
                .build();
    }

    @Override
    public long position(String name) {
        return positions
                .computeIfAbsent(name, unused -> watch.remembering(TOKENS, () -> storedPosition(name)))
                .get();
    }

    private long storedPosition(String name) {
        Document stored = storedTokens.find(tokenOf(name)).first();
        String token = stored == null ? null : stored.getString("token");
        return token == null
                ? 0
                : EventJson.MAPPER
                        .readValue(token, GlobalSequenceTrackingToken.class)
                        .getGlobalIndex();
    }

    @Override
    public void rewind(String name) {
        storedTokens.deleteMany(tokenOf(name));
    }

    private static boolean isBurst(List<LoggedEvent> events) {
        return events.stream().allMatch(event -> event.payload() instanceof BulkEvent)
                || events.stream().map(LoggedEvent::correlationId).distinct().count() >= REQUESTS_IN_A_BURST;
    }

    private static Bson tokenOf(String name) {
        return Filters.eq("processorName", name);
    }
}
