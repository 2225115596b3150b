package dev.forewarn.registry.contract;

import static java.util.Objects.requireNonNullElse;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.Location;
import dev.forewarn.events.id.ConsumerId;
import dev.forewarn.events.id.ContractId;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.platform.log.LoggedEvent;
import dev.forewarn.platform.view.Freshness;
import dev.forewarn.platform.view.Page;
import dev.forewarn.platform.view.Paging;
import dev.forewarn.platform.view.Shelf;
import dev.forewarn.platform.view.View;
import dev.forewarn.registry.source.Content;
import dev.forewarn.registry.source.Sources;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The list of contracts: to search, and to find those that a team has to do with. */
@Component
public class Catalogue implements View {
    private static final int MOST_SEARCHED = 100_000;

    /** Rows from before this one have only the locations of each major's newest version, as they were spelled. */
    private static final int REVISION = 2;

    private final Contracts contracts;
    private final Sources sources;
    private final Freshness freshness;
    private final Shelf<ContractAnswer> shelf;

    Catalogue(Contracts contracts, Sources sources, Freshness freshness, MongoDatabase database) {
        this.contracts = contracts;
        this.sources = sources;
        this.freshness = freshness;
        this.shelf =
                new Shelf<>(database, "contracts", ContractAnswer.class, "owner", "openTo", "involves", "locations");
    }

    /** The contracts that a team owns or subscribes to, which is all that an external one may see. */
    public List<ContractId> openTo(TeamId team) {
        freshness.await();
        return ids("openTo", team);
    }

    /** The contracts that a team owns, subscribes to or reads. */
    public List<ContractId> involving(TeamId team) {
        freshness.require();
        return ids("involves", team);
    }

    /** @param words each must occur in the id, owner, title, description, a location or a field's name */
    Page<ContractAnswer> search(
            Caller caller, @Nullable String words, @Nullable TeamId owner, @Nullable String location, Paging paging) {
        freshness.await();
        List<Bson> filters =
                Shelf.where("owner", owner, "locations", location == null ? null : searchLabels(List.of(location)));
        filters.add(caller.sight("_id"));
        for (String word :
                requireNonNullElse(words, "").toLowerCase(Locale.ROOT).split("[\\s\\p{Cc}]+")) {
            if (!word.isEmpty()) {
                filters.add(Filters.regex("text", word.replaceAll("\\p{Punct}", "\\\\$0")));
            }
        }
        return shelf.page(filters, paging);
    }

    @Override
    public void update(List<LoggedEvent> events) {
        shelf.put(contracts.changedBy(events, this::item));
    }

    @Override
    public void upgrade() {
        shelf.keysWithout("revision", REVISION)
                .forEach(id -> shelf.put(List.of(contracts.ask(new ContractId(id), this::item))));
    }

    @Override
    public void clear() {
        shelf.clear();
    }

    private static List<String> searchLabels(Collection<String> locations) {
        return locations.stream().flatMap(Location::searchLabels).distinct().toList();
    }

    private List<ContractId> ids(String label, TeamId team) {
        return shelf.all(Shelf.where(label, team)).stream()
                .map(ContractAnswer::id)
                .toList();
    }

    private Shelf.Item<ContractAnswer> item(Contract contract) {
        Content current = sources.content(contract.current().latest().source());
        DataContract model = current.model();
        String text = Stream.of(
                        contract.id(),
                        contract.owner(),
                        model.title(),
                        model.description(),
                        contract.current().locations(),
                        current.fieldPaths())
                .filter(Objects::nonNull)
                .map(part -> part.toString().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(" "));
        Document labels = new Document("owner", contract.owner().value())
                .append(
                        "openTo",
                        teams(contract, contract.roster().subscriptions().keySet()))
                .append("involves", teams(contract, contract.roster().everyone()))
                .append(
                        "locations",
                        contract.liveLocations().stream()
                                .flatMap(Location::indexLabels)
                                .distinct()
                                .toList())
                .append("revision", REVISION)
                .append("text", text.substring(0, Math.min(text.length(), MOST_SEARCHED)));
        return new Shelf.Item<>(contract.id().value(), labels, ContractAnswer.of(contract, model));
    }

    private static List<String> teams(Contract contract, Set<ConsumerId> consumers) {
        return Stream.concat(
                        Stream.of(contract.owner()),
                        consumers.stream().map(consumer -> consumer.teamOr(contract.owner())))
                .map(TeamId::value)
                .distinct()
                .toList();
    }
}
