package dev.forewarn.registry.source;

import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.read.Problem;
import dev.forewarn.engine.read.Supplied;
import dev.forewarn.events.id.Sha256;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * A contract that was sent and could be read.
 *
 * @param supplied what the caller gave beside the file
 */
public record Candidate(ContractUpload upload, Supplied supplied, DataContract model, List<Problem> warnings) {

    /** Names this content: the files, what was supplied, and which of their contracts is meant. */
    public String hash() {
        return Sha256.of(Arrays.asList(upload.hash(), supplied.id(), supplied.version(), model.id(), model.version())
                .toString());
    }

    public ContractContent content() {
        return new ContractContent(hash(), model);
    }

    /** With more warnings, which are about the file as a whole. */
    public Candidate warned(List<String> messages) {
        Stream<Problem> more =
                messages.stream().map(text -> new Problem(Problem.Severity.WARNING, upload.main(), 1, 1, text));
        return new Candidate(
                upload, supplied, model, Stream.concat(warnings.stream(), more).toList());
    }
}
