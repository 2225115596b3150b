package dev.forewarn.cli.timeline;

import dev.forewarn.cli.connection.ServerSession;
import dev.forewarn.cli.frame.CommandFailure;
import dev.forewarn.cli.frame.ExitStatus;
import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.client.Deprecations;
import dev.forewarn.events.Wording;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that pick a deprecation: by its id, or by its contract, major and field. */
final class DeprecationArgument {
    @Parameters(index = "0", paramLabel = "WHAT", description = "A deprecation's id, or a contract's.")
    String name;

    @Option(
            names = "--major",
            paramLabel = "N",
            description = "Which major of the contract, if several are deprecated.")
    @Nullable
    Integer major;

    @Option(
            names = "--field",
            paramLabel = "FIELD",
            description = "The deprecation of this field, and not that of a whole major.")
    @Nullable
    String field;

    /** @param state which deprecations of a contract count */
    Deprecations.Deprecation find(ServerSession session, String state) {
        Deprecations deprecations = session.api().deprecations();
        if (DeprecationText.isId(name)) {
            return deprecations.get(name);
        }
        List<Deprecations.Deprecation> found = deprecations
                .list(session.api().contracts().get(name).id(), state)
                .filter(one -> (major == null || major == one.major()) && endsField(one.field()))
                .toList();
        if (found.isEmpty()) {
            throw new CommandFailure(
                    ExitStatus.NO,
                    "No such deprecation of %s is %s. See: forewarn status %1$s"
                            .formatted(name, ResponsePrinter.words(state)));
        }
        if (found.size() > 1) {
            throw CommandFailure.wrongInput(ResponsePrinter.oneLine("Name one of these by its id: "
                    + Wording.list(found.stream()
                            .map(one -> one.id() + " (" + DeprecationText.name(one) + ")")
                            .toList())
                    + "."));
        }
        return found.get(0);
    }

    private boolean endsField(@Nullable String path) {
        if (field == null || path == null) {
            return field == null && path == null;
        }
        return field.equalsIgnoreCase(path) || field.equalsIgnoreCase(path.substring(path.indexOf('.') + 1));
    }
}
