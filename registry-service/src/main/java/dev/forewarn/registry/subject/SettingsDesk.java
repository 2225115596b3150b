package dev.forewarn.registry.subject;

import static java.util.Objects.requireNonNull;

import dev.forewarn.engine.wire.CompatibilityLevel;
import dev.forewarn.events.id.TeamId;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.registry.contract.Contract;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Shows and changes the level and mode of a subject, or of all. */
@Component
public class SettingsDesk {
    private final Subjects subjects;
    private final SubjectList list;
    private final Sight sight;

    SettingsDesk(Subjects subjects, SubjectList list, Sight sight) {
        this.subjects = subjects;
        this.list = list;
        this.sight = sight;
    }

    /**
     * @param own what is set for it alone
     * @param bound whether its level and policy are a contract's
     */
    public record Shown(SubjectSettings own, SubjectSettings inForce, boolean bound) {}

    public Shown show(Caller caller, SubjectName name) {
        if (!name.equals(SubjectName.GLOBAL) && !sight.sees(caller, name)) {
            return new Shown(SubjectSettings.NONE, subjects.globalSettings(), false);
        }
        return subjects.consider(name, SettingsDesk::shown);
    }

    /** Sets what is given, and returns what is in force then. */
    public SubjectSettings configure(Caller caller, SubjectName name, SubjectSettings wanted) {
        return subjects.decide(caller.actor(), name, SubjectSettings.class, held -> {
            Optional<Contract> keeper = held.keeper();
            SubjectSettings allowed = keeper.map(contract -> underContract(held, contract, wanted))
                    .orElse(wanted);
            SubjectSettings after = allowed.over(held.settings());
            // A client that only repeats what holds need not be the owner.
            if (!after.equals(held.settings()) || mayChange(caller, held)) {
                requireChanger(caller, held);
                held.requireWritable();
                held.subject()
                        .configure(
                                name,
                                claimant(caller, name),
                                allowed.over(held.state().settings()));
            }
            return after;
        });
    }

    /** @param force whether an import may start where there are schemas already */
    public void setMode(Caller caller, SubjectName name, SubjectSettings.Mode mode, boolean force) {
        boolean guarded = mode == SubjectSettings.Mode.IMPORT && !force;
        boolean anyAtAll = guarded
                && name.equals(SubjectName.GLOBAL)
                && list.startingWith("").stream().anyMatch(SubjectList.Entry::live);
        subjects.decide(caller.actor(), name, Boolean.class, held -> {
            requireChanger(caller, held);
            if (guarded
                    && held.settings().mode() != mode
                    && (anyAtAll || !held.state().versions(false).isEmpty())) {
                throw Fault.NOT_PERMITTED.because(
                        "Cannot import since found existing subjects. Add force=true to import beside them.");
            }
            held.subject()
                    .configure(
                            name,
                            claimant(caller, name),
                            held.state().settings().withMode(mode));
            return true;
        });
    }

    /** Keeps only part of what is set, and returns what was there before. */
    public Shown reset(Caller caller, SubjectName name, UnaryOperator<SubjectSettings> kept) {
        return subjects.decide(caller.actor(), name, Shown.class, held -> {
            requireChanger(caller, held);
            SubjectSettings rest = kept.apply(held.state().settings());
            if (rest.equals(held.state().settings()) && !name.equals(SubjectName.GLOBAL)) {
                throw Fault.NO_SUBJECT.because("Subject '%s' has no such setting of its own.", name);
            }
            held.subject().configure(name, held.state().owner(), rest);
            return shown(held);
        });
    }

    /** kafkajs asks for {@code BACKWARD} by itself and fails on a refusal, so that is passed over in silence. */
    private static SubjectSettings underContract(Held held, Contract contract, SubjectSettings wanted) {
        boolean levelKept = wanted.level() == null
                || wanted.level() == CompatibilityLevel.BACKWARD
                || wanted.level() == held.settings().level();
        if (!levelKept
                || wanted.group() != null
                || (wanted.policy() != null
                        && wanted.policy() != held.settings().policy())) {
            throw Fault.NOT_PERMITTED.because(
                    "Subject '%s' has the level (%s) and policy of the contract %s. Change 'compatibility' in the contract's file, and run: forewarn propose FILE",
                    held.name(), requireNonNull(held.settings().level()), contract.id());
        }
        return new SubjectSettings(null, wanted.normalize(), null, null, null);
    }

    private static Shown shown(Held held) {
        return new Shown(held.state().settings(), held.settings(), held.keeper().isPresent());
    }

    private static boolean mayChange(Caller caller, Held held) {
        return held.name().equals(SubjectName.GLOBAL) ? caller.admin() : held.isOwner(caller);
    }

    private static void requireChanger(Caller caller, Held held) {
        if (held.name().equals(SubjectName.GLOBAL)) {
            caller.requireAdmin("change the settings of all subjects");
        } else {
            held.requireOwner(caller, "configure");
        }
    }

    private static @Nullable TeamId claimant(Caller caller, SubjectName name) {
        return name.equals(SubjectName.GLOBAL) ? null : caller.team();
    }
}
