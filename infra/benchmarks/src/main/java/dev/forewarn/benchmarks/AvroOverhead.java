package dev.forewarn.benchmarks;

import dev.forewarn.engine.schema.WireCompatibility;
import dev.forewarn.engine.schema.WireSchema;
import dev.forewarn.engine.wire.Direction;
import dev.forewarn.engine.wire.JsonWriterPolicy;
import dev.forewarn.engine.wire.SchemaFormat;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A backward check of a compatible pair, parsing included, by the engine and by Avro's own class. */
@State(Scope.Benchmark)
public class AvroOverhead {
    @Param({"20", "200", "2000"})
    public int fields;

    private String before = "";
    private String after = "";

    @Setup
    public void write() {
        before = WideContract.AVRO.original(fields);
        after = WideContract.AVRO.widened(fields);
        if (!forewarn() || !avro()) {
            throw new IllegalStateException("The pair is not compatible.");
        }
    }

    @Benchmark
    public boolean forewarn() {
        return WireCompatibility.check(
                        WireSchema.parse(SchemaFormat.AVRO, before),
                        WireSchema.parse(SchemaFormat.AVRO, after),
                        Direction.BACKWARD,
                        JsonWriterPolicy.STRICT)
                .passes();
    }

    @Benchmark
    public boolean avro() {
        return SchemaCompatibility.checkReaderWriterCompatibility(
                                new Schema.Parser().parse(after), new Schema.Parser().parse(before))
                        .getType()
                == SchemaCompatibility.SchemaCompatibilityType.COMPATIBLE;
    }
}
