package dev.forewarn.notification.channel;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.ReplaceOptions;
import dev.forewarn.events.EventJson;
import dev.forewarn.notification.sender.ChannelType;
import dev.forewarn.notification.sender.Endpoint;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import org.bson.Document;
import org.bson.types.Binary;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Stores the channels' endpoints under AES-GCM. Each is bound to its channel's id, so it cannot be copied. */
@Component
public class EndpointVault {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;
    private static final String NONCE = "nonce";
    private static final String SEALED = "sealed";

    private final MongoCollection<Document> endpoints;
    private final SingletonSupplier<SecretKey> key;

    EndpointVault(MongoDatabase database, VaultKey key) {
        this.endpoints = database.getCollection("credentials");
        this.key = SingletonSupplier.of(key::resolve);
    }

    /** Decrypts a channel's endpoint. Returns empty if it is missing, or was encrypted with another key. */
    public Optional<Endpoint> open(Channel channel) {
        if (channel.type() == ChannelType.MAIL) {
            return Optional.of(Endpoint.at(channel.destination()));
        }
        Document stored = endpoints.find(Filters.eq(channel.id())).first();
        if (stored == null) {
            return Optional.empty();
        }
        try {
            byte[] json = cipher(
                            Cipher.DECRYPT_MODE,
                            channel,
                            stored.get(NONCE, Binary.class).getData())
                    .doFinal(stored.get(SEALED, Binary.class).getData());
            return Optional.of(EventJson.MAPPER.readValue(json, Endpoint.class));
        } catch (GeneralSecurityException anotherKey) {
            return Optional.empty();
        }
    }

    /** Encrypts and stores an endpoint. A mail address is no secret, and stays in the channel itself. */
    void keep(Channel channel, Endpoint endpoint) {
        if (channel.type() == ChannelType.MAIL) {
            return;
        }
        byte[] nonce = new byte[NONCE_BYTES];
        RANDOM.nextBytes(nonce);
        try {
            byte[] sealed =
                    cipher(Cipher.ENCRYPT_MODE, channel, nonce).doFinal(EventJson.MAPPER.writeValueAsBytes(endpoint));
            endpoints.replaceOne(
                    Filters.eq(channel.id()),
                    new Document(NONCE, nonce).append(SEALED, sealed),
                    new ReplaceOptions().upsert(true));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has AES-GCM", e);
        }
    }

    void forget(String channel) {
        endpoints.deleteOne(Filters.eq(channel));
    }

    private Cipher cipher(int mode, Channel channel, byte[] nonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key.obtain(), new GCMParameterSpec(TAG_BITS, nonce));
        cipher.updateAAD(channel.id().getBytes(StandardCharsets.UTF_8));
        return cipher;
    }
}
