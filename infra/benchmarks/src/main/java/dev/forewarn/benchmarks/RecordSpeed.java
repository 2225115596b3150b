package dev.forewarn.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.forewarn.engine.quality.Check;
import dev.forewarn.engine.quality.Validator;
import dev.forewarn.engine.read.Bundle;
import dev.forewarn.engine.read.ContractReader;
import dev.forewarn.engine.read.Limits;
import dev.forewarn.engine.read.Supplied;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import tools.jackson.databind.json.JsonMapper;

/** A thousand records from their bytes: by the engine with the schema and six rules, and by networknt with the schema alone. */
@State(Scope.Benchmark)
public class RecordSpeed {
    private static final int RECORDS = 1_000;

    private final List<byte[]> records = IntStream.range(0, RECORDS)
            .mapToObj(i -> MeterReadings.json(i).getBytes(UTF_8))
            .toList();
    private final JsonMapper mapper = JsonMapper.shared();
    private final Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
            .getSchema(mapper.readTree(MeterReadings.SCHEMA));
    private final Validator validator = Validator.of(new ContractReader(Limits.DEFAULTS)
            .read(
                    new Bundle(
                            "c.yaml", Map.of("c.yaml", MeterReadings.CONTRACT, "reading.json", MeterReadings.SCHEMA)),
                    Supplied.NOTHING)
            .contracts()
            .get(0));

    @Setup
    public void agree() {
        int bad = RECORDS / MeterReadings.BAD_EVERY;
        if (forewarn() != bad
                || networknt() != bad
                || validator.checks().stream().anyMatch(check -> check.scope() != Check.Scope.RECORD)) {
            throw new IllegalStateException("The two do not find the same records bad, or a rule is not run.");
        }
    }

    @Benchmark
    public int forewarn() {
        int bad = 0;
        for (byte[] record : records) {
            bad += validator.checkJson(record, MeterReadings.NOW).passed() ? 0 : 1;
        }
        return bad;
    }

    @Benchmark
    public int networknt() {
        int bad = 0;
        for (byte[] record : records) {
            bad += schema.validate(mapper.readTree(record)).isEmpty() ? 0 : 1;
        }
        return bad;
    }
}
