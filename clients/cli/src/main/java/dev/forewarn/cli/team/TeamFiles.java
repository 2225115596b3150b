package dev.forewarn.cli.team;

import static java.util.Objects.requireNonNull;

import dev.forewarn.cli.bundle.Folder;
import dev.forewarn.cli.bundle.LocalBundle;
import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.TextFile;
import dev.forewarn.cli.report.Detail;
import dev.forewarn.cli.report.Result;
import dev.forewarn.cli.report.Subject;
import dev.forewarn.cli.report.Verdict;
import dev.forewarn.client.Problem;
import dev.forewarn.engine.document.DocumentException;
import dev.forewarn.engine.document.Node;
import dev.forewarn.engine.document.Place;
import dev.forewarn.events.id.InvalidNameException;
import dev.forewarn.events.id.TeamId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds teams in the files of a Backstage catalogue, and in plain lists. */
final class TeamFiles {

    private static final int MOST_NESTING = 50;
    private static final int MOST_NODES = 5_000_000;
    private static final Set<String> KEYS =
            new TreeSet<>(Set.of("id", "name", "contact", "email", "external", "owner", "description"));

    /** What is null, the file does not say. */
    record Listed(
            Place place,
            String id,
            @Nullable String name,
            @Nullable String contact,
            @Nullable Boolean external,
            @Nullable String parent) {}

    private final Map<String, Listed> teams = new TreeMap<>();
    private final Map<String, TreeSet<String>> membersMail = new HashMap<>();
    private final List<Result> faults = new ArrayList<>();

    Collection<Listed> teams() {
        return teams.values();
    }

    List<Result> faults() {
        return faults;
    }

    void read(Folder.Found found) {
        String file = found.file().toString();
        try {
            List<Node> roots =
                    TextFile.documents(found.file(), LocalBundle.read(found.file()), MOST_NESTING, MOST_NODES);
            for (Node root : roots) {
                Node list = Stream.of("teams", "groups", "items")
                        .flatMap(key -> Stream.ofNullable(root.get(key)))
                        .findFirst()
                        .orElse(root);
                if (list instanceof Node.Sequence || root.get("kind") != null || !found.inFolder()) {
                    Node.itemsOf(list).forEach(this::add);
                }
            }
        } catch (DocumentException e) {
            refuse(e.place(), String.valueOf(e.getMessage()));
        } catch (LocalBundle.Undecodable e) {
            refuse(new Place(file, e.problem().line(), 1), e.problem().message());
        } catch (CommandFailure e) {
            faults.add(Result.invalid(file, "cannot be used: " + e.getMessage()));
        }
    }

    /** For a group that has no address of its own: a member's, or else that of the nearest group above it. */
    Optional<String> borrowedContact(Listed team) {
        Set<String> seen = new HashSet<>();
        for (Listed group = team;
                group != null && seen.add(group.id());
                group = group.parent() == null ? null : teams.get(group.parent())) {
            TreeSet<String> members = membersMail.get(group.id());
            if (group.contact() != null || members != null) {
                return Optional.of(
                        group.contact() != null
                                ? group.contact()
                                : requireNonNull(members).first());
            }
        }
        return Optional.empty();
    }

    private void add(Node item) {
        try {
            String kind = item.text("kind");
            if (kind == null) {
                keep(plain(item));
            } else if (kind.equalsIgnoreCase("Group")) {
                keep(group(item));
            } else if (kind.equalsIgnoreCase("User")) {
                member(item);
            }
        } catch (DocumentException e) {
            refuse(e.place(), String.valueOf(e.getMessage()));
        } catch (InvalidNameException e) {
            refuse(item.place(), String.valueOf(e.getMessage()));
        }
    }

    private void keep(Listed team) {
        Listed other = teams.putIfAbsent(team.id(), team);
        if (other != null
                && !other.equals(new Listed(
                        other.place(), team.id(), team.name(), team.contact(), team.external(), team.parent()))) {
            refuse(
                    team.place(),
                    "%s is also on line %d of %s, which is used"
                            .formatted(
                                    team.id(),
                                    other.place().line(),
                                    other.place().file()));
        }
    }

    /** Also a group as dbt writes it, whose address is its owner's. */
    private static Listed plain(Node item) {
        for (Node.Entry entry : Node.entriesOf(item).values()) {
            if (!KEYS.contains(entry.key()) && !entry.key().startsWith("x-")) {
                throw new DocumentException(
                        entry.place(), "unknown key '" + entry.key() + "'; a team has " + String.join(", ", KEYS));
            }
        }
        String id = item instanceof Node.Scalar bare ? bare.text() : first(text(item, "id"), text(item, "name"));
        if (id == null) {
            throw new DocumentException(item.place(), "a team needs an 'id' or a 'name'");
        }
        return new Listed(
                item.place(),
                TeamId.named(id).value(),
                text(item, "name"),
                first(first(text(item, "contact"), text(item, "email")), text(item, "owner", "email")),
                flag(item.place(), text(item, "external")),
                null);
    }

    private static Listed group(Node entity) {
        String name = text(entity, "metadata", "name");
        if (name == null) {
            throw new DocumentException(entity.place(), "a Group needs a 'metadata.name'");
        }
        String parent = text(entity, "spec", "parent");
        return new Listed(
                entity.place(),
                idOf(name, entity),
                first(text(entity, "spec", "profile", "displayName"), text(entity, "metadata", "title")),
                text(entity, "spec", "profile", "email"),
                flag(entity.place(), text(entity, "metadata", "annotations", "forewarn/external")),
                parent == null ? null : idOf(parent, entity));
    }

    private void member(Node user) {
        String mail = text(user, "spec", "profile", "email");
        Node spec = user.get("spec");
        for (Node group : Node.itemsOf(mail == null || spec == null ? null : spec.get("memberOf"))) {
            if (group instanceof Node.Scalar reference) {
                membersMail
                        .computeIfAbsent(idOf(reference.text(), user), id -> new TreeSet<>())
                        .add(mail);
            }
        }
    }

    /** A reference without a namespace has that of the entity which holds it. */
    private static String idOf(String reference, Node entity) {
        String name = reference.replaceFirst("(?i)^group:", "");
        String namespace = text(entity, "metadata", "namespace");
        return TeamId.named(name.contains("/") || namespace == null ? name : namespace + "/" + name)
                .value();
    }

    private static @Nullable Boolean flag(Place place, @Nullable String text) {
        if (text != null && !text.matches("(?i)true|yes|false|no")) {
            throw new DocumentException(place, "'external' must be true or false, not '" + text + "'");
        }
        return text == null ? null : text.matches("(?i)true|yes");
    }

    private static @Nullable String text(Node root, String... path) {
        Node node = root;
        for (String key : path) {
            node = node == null ? null : node.get(key);
        }
        if (node != null && !(node instanceof Node.Scalar)) {
            throw new DocumentException(node.place(), "'" + String.join(".", path) + "' must be text");
        }
        return node instanceof Node.Scalar scalar
                        && !scalar.isNull()
                        && !scalar.text().isBlank()
                ? scalar.text().strip()
                : null;
    }

    private static @Nullable String first(@Nullable String preferred, @Nullable String other) {
        return preferred != null ? preferred : other;
    }

    private void refuse(Place place, String why) {
        faults.add(Result.of(
                Subject.ofFile(place.file()),
                Verdict.INVALID,
                "has what cannot be imported.",
                Detail.of(List.of(new Problem("ERROR", place.file(), place.line(), place.column(), why)))));
    }
}
