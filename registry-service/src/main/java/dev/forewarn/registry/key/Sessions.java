package dev.forewarn.registry.key;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import dev.forewarn.events.id.Sha256;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.lifecycle.Refusal;
import dev.forewarn.platform.host.RealTime;
import dev.forewarn.platform.sweep.Sweep;
import dev.forewarn.registry.oidc.SignedInUser;
import java.time.Duration;
import java.time.Instant;
import org.bson.Document;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.stereotype.Component;

/**
 * Stores sessions: secrets that stand for a key or a token for some hours, so that a browser need keep neither. They
 * are stored by hash, outside the log. They expire in real time, so moving a demo's clock signs nobody out.
 */
@Component
class Sessions implements Sweep {
    private static final String ENDS_AT = "endsAt";

    private final MongoCollection<Document> sessions;
    private final Duration lifetime;

    /** @param lifetime how long a sign-in to the console lasts */
    @ConfigurationProperties("forewarn.sessions")
    record Settings(@DefaultValue("PT12H") Duration lifetime) {
        Settings {
            if (lifetime.toMinutes() < 1) {
                throw new IllegalArgumentException(
                        "forewarn.sessions.lifetime is a period of a minute or more, such as PT12H");
            }
        }
    }

    /** @param key is sent as a bearer token, and is not shown again */
    record Session(String key, Duration lifetime) {}

    Sessions(MongoDatabase database, Settings settings) {
        this.sessions = database.getCollection("sessions");
        this.lifetime = settings.lifetime();
        sessions.createIndex(Indexes.ascending(ENDS_AT));
    }

    Session begin(KeyHolder holder) {
        String secret = SecretGenerator.session();
        sessions.insertOne(stored(holder)
                .append("_id", Sha256.of(secret))
                .append(ENDS_AT, RealTime.now().toEpochMilli() + lifetime.toMillis()));
        return new Session(secret, lifetime);
    }

    KeyHolder holder(String secret) {
        Document stored = sessions.find(Filters.eq(Sha256.of(secret))).first();
        if (stored == null || stored.getLong(ENDS_AT) <= RealTime.now().toEpochMilli()) {
            throw Refusal.unauthenticated("session-ended", "This session has ended. Sign in again.");
        }
        if (stored.containsKey("name")) {
            return new KeyHolder.OfToken(
                    new SignedInUser(stored.getString("name"), stored.getList("groups", String.class)));
        }
        return stored.containsKey("team")
                ? new KeyHolder.OfTeamKey(new TeamId(stored.getString("team")), stored.getString("key"))
                : new KeyHolder.OfAdminKey(stored.getString("key"));
    }

    void end(String secret) {
        sessions.deleteOne(Filters.eq(Sha256.of(secret)));
    }

    /** Ends all sessions of a user, and returns their number. */
    long endAllOf(String user) {
        return sessions.deleteMany(Filters.eq("name", user)).getDeletedCount();
    }

    @Override
    public void sweep() {
        sessions.deleteMany(Filters.lte(ENDS_AT, RealTime.now().toEpochMilli()));
    }

    /** A session that has ended is refused when it is used, so deleting it can wait. */
    @Override
    public boolean mayHaveWorkBy(Instant time) {
        return false;
    }

    private static Document stored(KeyHolder holder) {
        if (holder instanceof KeyHolder.OfToken token) {
            return new Document("name", token.user().name())
                    .append("groups", token.user().groups());
        }
        return holder instanceof KeyHolder.OfTeamKey key
                ? new Document("team", key.team().value()).append("key", key.hash())
                : new Document("key", ((KeyHolder.OfAdminKey) holder).hash());
    }
}
