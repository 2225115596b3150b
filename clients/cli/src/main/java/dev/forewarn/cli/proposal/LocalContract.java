package dev.forewarn.cli.proposal;

import static java.util.Objects.requireNonNull;

import dev.forewarn.cli.frame.ResponsePrinter;
import dev.forewarn.cli.report.ResultHeading;
import dev.forewarn.client.ContractFiles;
import dev.forewarn.client.Contracts;
import dev.forewarn.client.Problem;
import dev.forewarn.client.Proposals;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.events.id.TeamId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One contract on disk, ready to be sent.
 *
 * @param supplied what goes beside its files
 * @param inFolder whether it was found in a folder, and not named by itself
 */
record LocalContract(
        ResultHeading subject,
        String id,
        DataContract model,
        ContractFiles files,
        Contracts.Supplied supplied,
        List<Problem> warnings,
        boolean inFolder) {

    /** These wishes, with what its file lacks. */
    Proposals.Options asking(Proposals.Options wishes) {
        return new Proposals.Options(
                wishes.rollout(),
                wishes.summary(),
                wishes.autoPublish(),
                wishes.hold(),
                wishes.ref(),
                supplied.id(),
                supplied.version());
    }

    /** With this owner, unless it has one. */
    LocalContract ownedBy(@Nullable String fallback) {
        return model.owner() != null || fallback == null
                ? this
                : with(new Contracts.Supplied(supplied.id(), fallback, supplied.version()));
    }

    LocalContract numbered(String version) {
        return with(new Contracts.Supplied(supplied.id(), supplied.owner(), version));
    }

    private LocalContract with(Contracts.Supplied beside) {
        return new LocalContract(
                beside.version() == null ? subject : subject.numbered(beside.version()),
                id,
                model,
                files,
                beside,
                warnings,
                inFolder);
    }

    /** The command that proposes it. */
    String proposing(Proposals.Options wishes) {
        List<String> words = new ArrayList<>(List.of("forewarn", "propose", requireNonNull(subject.file())));
        BiConsumer<String, @Nullable String> option = (name, value) -> {
            if (value != null) {
                words.addAll(List.of(name, value));
            }
        };
        option.accept("--id", supplied.id());
        option.accept("--version", supplied.version());
        option.accept("--rollout", wishes.rollout());
        if (wishes.ref() != null) {
            words.addAll(List.of("--hold", "--ref", wishes.ref()));
        }
        return words.stream().map(ResponsePrinter::argument).collect(Collectors.joining(" "));
    }

    /** The team that would own it, were it registered by a key of this team. */
    @Nullable
    String ownerOr(@Nullable String team) {
        String written = supplied().owner() != null ? supplied().owner() : model().owner();
        return written == null ? team : TeamId.named(written).value();
    }
}
