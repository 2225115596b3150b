package dev.forewarn.notification.directory;

import com.mongodb.client.MongoDatabase;
import dev.forewarn.events.ContractEvent;
import dev.forewarn.events.TeamEvent;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.platform.messaging.Reaction;
import dev.forewarn.platform.view.Shelf;
import java.util.List;
import java.util.Optional;
import org.bson.Document;
import org.springframework.stereotype.Component;

/** The teams, and the owner of each contract. */
@Component
public class Directory implements Reaction.Listener {
    private final Shelf<Listing> teams;
    private final Shelf<TeamId> owners;

    Directory(MongoDatabase database) {
        teams = new Shelf<>(database, "teams", Listing.class);
        owners = new Shelf<>(database, "owners", TeamId.class);
    }

    /** @param contact free text, usually a mail address */
    public record Listing(String contact, boolean external) {}

    public Optional<Listing> team(TeamId id) {
        return teams.one("_id", id);
    }

    public Optional<TeamId> ownerOf(ContractId contract) {
        return owners.one("_id", contract);
    }

    @Override
    public List<Reaction<?>> reactions() {
        return List.of(
                Reaction.to(
                        TeamEvent.TeamRegistered.class,
                        event -> put(teams, event.team(), new Listing(event.contact(), event.external()))),
                Reaction.to(
                        TeamEvent.TeamUpdated.class,
                        event -> put(teams, event.team(), new Listing(event.contact(), event.external()))),
                Reaction.to(
                        ContractEvent.ContractRegistered.class, event -> put(owners, event.contract(), event.owner())),
                Reaction.to(
                        ContractEvent.OwnershipTransferred.class, event -> put(owners, event.contract(), event.to())));
    }

    private static <T> void put(Shelf<T> shelf, Object key, T value) {
        shelf.put(List.of(new Shelf.Item<>(key.toString(), new Document(), value)));
    }
}
