package dev.forewarn.benchmarks;

import dev.forewarn.engine.change.ContractComparer;
import dev.forewarn.engine.change.ContractComparison;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.read.Bundle;
import dev.forewarn.engine.read.ContractReader;
import dev.forewarn.engine.read.Limits;
import dev.forewarn.engine.read.Supplied;
import dev.forewarn.engine.wire.JsonWriterPolicy;
import dev.forewarn.engine.wire.WireComparison;
import java.util.Optional;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** All that {@code diff} does, from two texts to findings and witnesses, as the number of fields grows. */
@State(Scope.Benchmark)
public class DiffScaling {
    @Param
    public WideContract shape = WideContract.AVRO;

    @Param({"200", "2000", "20000"})
    public int fields;

    private String before = "";
    private String after = "";

    /** Also checks that the comparison reaches its verdicts, since one that gave up early would only look fast. */
    @Setup
    public void write() {
        before = shape.original(fields);
        after = shape.broken(fields);
        Result result = diff();
        boolean proved = result.wire()
                .map(wire -> wire.backward().witness() != null && wire.forward().witness() != null)
                .orElse(shape == WideContract.ODCS);
        if (!proved || result.comparison().findings().size() <= fields / 10) {
            throw new IllegalStateException("The change was not found in full: " + result.wire());
        }
    }

    public record Result(ContractComparison comparison, Optional<WireComparison> wire) {}

    @Benchmark
    public Result diff() {
        DataContract old = read(before);
        DataContract candidate = read(after);
        return new Result(
                ContractComparer.compare(old, candidate),
                ContractComparer.wire(old, candidate, JsonWriterPolicy.LENIENT));
    }

    private DataContract read(String text) {
        return new ContractReader(Limits.DEFAULTS)
                .read(Bundle.of(shape.fileName("wide"), text), Supplied.NOTHING)
                .contracts()
                .get(0);
    }
}
