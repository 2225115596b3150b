package dev.forewarn.cli.imports;

import static java.util.Objects.requireNonNull;

import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.ProgressLine;
import dev.forewarn.client.RefusedException;
import dev.forewarn.client.SchemaRegistry;
import dev.forewarn.client.SchemaRegistry.Config;
import dev.forewarn.client.SchemaRegistry.Schema;
import dev.forewarn.client.Subjects;
import dev.forewarn.engine.document.DocumentException;
import dev.forewarn.engine.document.JsonWriter;
import dev.forewarn.engine.wire.InvalidSchemaException;
import dev.forewarn.engine.wire.protobuf.ProtoForms;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Copies one registry into Forewarn. It keeps no state of its own: what is there already is passed over. */
final class RegistryCopy {
    private static final String IMPORT = "IMPORT";
    private static final Config NO_CONFIG = new Config(null, null, null, null);

    private final SchemaRegistry source;
    private final Subjects subjects;
    private final SchemaRegistry target;
    private final SubjectOwners owners;
    private final boolean dryRun;
    private final Map<String, SubjectCopy> copies = new HashMap<>();
    private final List<CopyProblem> problems = new ArrayList<>();
    private final List<String> unowned = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private int copied;
    private int present;

    record Outcome(
            boolean dryRun,
            int subjects,
            int copied,
            int present,
            List<String> unowned,
            List<String> notes,
            List<CopyProblem> problems) {}

    record CopyProblem(String subject, @Nullable Integer version, String message) {}

    RegistryCopy(SchemaRegistry source, Subjects subjects, SubjectOwners owners, boolean dryRun) {
        this.source = source;
        this.subjects = subjects;
        this.target = subjects.registry();
        this.owners = owners;
        this.dryRun = dryRun;
    }

    Outcome run(ProgressLine progress) {
        Set<String> names = new TreeSet<>(subjectsOfSource());
        Config inherited = copyGlobalConfig(names);
        int done = 0;
        for (String name : names) {
            progress.show(done, names.size(), "%d of %d subjects".formatted(done, names.size()));
            try {
                copyOf(name).finish(inherited);
            } catch (RefusedException refusal) {
                problems.add(new CopyProblem(name, null, String.valueOf(refusal.getMessage())));
            }
            done++;
        }
        return new Outcome(dryRun, names.size(), copied, present, unowned, notes, problems);
    }

    private List<String> subjectsOfSource() {
        try {
            return source.subjects(true);
        } catch (RefusedException refusal) {
            boolean unauthorised = refusal.status() == 401 || refusal.status() == 403;
            throw CommandFailure.wrongInput(
                    "The registry answered %d to GET /subjects. %s"
                            .formatted(
                                    refusal.status(),
                                    unauthorised
                                            ? "Put USER:PASSWORD or a token in FOREWARN_REGISTRY_AUTH."
                                            : "Name the root of its Schema Registry API; Apicurio's ends in /apis/ccompat/v6 or v7."));
        }
    }

    /** Copies the global config, unless Forewarn has other subjects that it would change. Then it returns the config, to be set on each copied subject. */
    private Config copyGlobalConfig(Set<String> names) {
        Config global = source.config(null).orElse(NO_CONFIG);
        if (global.equals(NO_CONFIG)
                || target.config(null).filter(global::equals).isPresent()) {
            return NO_CONFIG;
        }
        if (!names.containsAll(target.subjects(true))) {
            return global;
        }
        notes.add("Forewarn has no other subjects, so its global level becomes that registry's: "
                + global.compatibility() + ".");
        if (!dryRun) {
            target.configure(null, global);
        }
        return NO_CONFIG;
    }

    private SubjectCopy copyOf(String subject) {
        return copies.computeIfAbsent(subject, SubjectCopy::new);
    }

    /** Whether two schemas are equal apart from layout. A real import also has the server compare them. */
    private static boolean same(Schema one, Schema other) {
        return one.schemaType().equals(other.schemaType())
                && Set.copyOf(one.references()).equals(Set.copyOf(other.references()))
                && normalised(one).equals(normalised(other));
    }

    private static String normalised(Schema schema) {
        try {
            return schema.schemaType().equals("PROTOBUF")
                    ? ProtoForms.text(schema.schema()).replaceAll("\\s", "")
                    : JsonWriter.canonical(JsonWriter.parse(schema.schema()));
        } catch (DocumentException | InvalidSchemaException unreadable) {
            return schema.schema();
        }
    }

    /** The copying of one subject. It starts early if another subject's schema refers to it. */
    private final class SubjectCopy {
        private final String subject;
        private final List<Integer> live;
        private final List<Integer> targetVersions;
        private final Optional<String> mode;
        private final Set<Integer> visited = new HashSet<>();
        private boolean importing;

        SubjectCopy(String subject) {
            this.subject = subject;
            this.live = source.versions(subject, false);
            this.targetVersions = target.versions(subject, true);
            this.mode = target.mode(subject);
            this.importing = mode.filter(IMPORT::equals).isPresent();
        }

        /** Copies the latest version first, because only that one must pass a contract's gate. The older ones then count as history. */
        void finish(Config inherited) {
            source.versions(subject, true).stream()
                    .sorted(Comparator.reverseOrder())
                    .forEach(this::version);
            if (dryRun) {
                if (owners.of(subject) == null && targetVersions.isEmpty()) {
                    unowned.add(subject);
                }
                return;
            }
            try {
                if (!target.versions(subject, true).isEmpty()) {
                    copyOwnerAndConfig(
                            subjects.get(subject), source.config(subject).orElse(inherited));
                }
            } finally {
                if (importing) {
                    target.setMode(
                            subject,
                            mode.filter(before -> !before.equals(IMPORT)).orElse(null));
                }
            }
        }

        private void copyOwnerAndConfig(Subjects.Subject here, Config config) {
            String owner = owners.of(subject);
            if (here.owner() == null && owner != null) {
                subjects.transfer(subject, owner, null);
            } else if (here.owner() == null) {
                unowned.add(subject);
            }
            if (!here.contracts().isEmpty()) {
                notes.add("%s has the level of the contract %s."
                        .formatted(subject, here.contracts().get(0)));
            } else if (!config.equals(NO_CONFIG)
                    && target.config(subject).filter(config::equals).isEmpty()) {
                target.configure(subject, config);
            }
        }

        private void version(int number) {
            if (!visited.add(number)) {
                return;
            }
            try {
                Schema schema = source.version(subject, number);
                schema.references()
                        .forEach(reference -> copyOf(reference.subject()).version(reference.version()));
                Schema here = targetVersions.contains(number) ? target.version(subject, number) : null;
                if (here != null && Objects.equals(here.id(), schema.id()) && same(here, schema)) {
                    present++;
                    if (!here.deleted() && !live.contains(number)) {
                        copyDeletion(number);
                    }
                } else if (dryRun) {
                    checkWithoutCopying(number, schema, here);
                } else {
                    send(number, schema);
                    copied++;
                }
            } catch (RefusedException refusal) {
                problems.add(new CopyProblem(subject, number, String.valueOf(refusal.getMessage())));
            }
        }

        private void copyDeletion(int number) {
            if (!dryRun) {
                target.softDelete(subject, number);
            }
            notes.add("Version %d of %s was soft-deleted there since it was copied, and %s here too."
                    .formatted(number, subject, dryRun ? "would be" : "is"));
        }

        private void send(int number, Schema schema) {
            if (!importing) {
                target.setMode(subject, IMPORT);
                importing = true;
            }
            target.register(
                    subject,
                    new Schema(
                            subject,
                            number,
                            schema.id(),
                            schema.guid(),
                            schema.schemaType(),
                            schema.schema(),
                            schema.references(),
                            schema.metadata(),
                            schema.ruleSet(),
                            !live.contains(number)),
                    owners.of(subject));
        }

        private void checkWithoutCopying(int number, Schema schema, @Nullable Schema here) {
            if (here != null) {
                problems.add(new CopyProblem(subject, number, "Forewarn has this version with another schema or id."));
            } else if (target.find(requireNonNull(schema.id()))
                    .filter(holder -> !same(holder, schema))
                    .isPresent()) {
                problems.add(new CopyProblem(
                        subject, number, "The id %d belongs to another schema in Forewarn.".formatted(schema.id())));
            } else {
                copied++;
            }
        }
    }
}
