package dev.forewarn.registry.source;

import dev.forewarn.engine.read.ContractReader;
import dev.forewarn.engine.read.Limits;
import dev.forewarn.engine.schema.WireCompatibility;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How much one contract may hold, and how much work a comparison may take.
 *
 * @param nesting the depth of one contract
 * @param nodes its values, with its aliases expanded
 * @param fields its fields
 * @param comparisonSteps for one direction of {@code POST /comparisons}, which then answers {@code UNKNOWN}. Gates
 *     always use the default.
 */
@ConfigurationProperties("forewarn.limits")
public record ReadingLimits(
        @DefaultValue("100") int nesting,
        @DefaultValue("1000000") int nodes,
        @DefaultValue("20000") int fields,
        @DefaultValue("" + WireCompatibility.DEFAULT_STEPS) long comparisonSteps) {

    public ContractReader reader() {
        return new ContractReader(new Limits(nesting, nodes, fields));
    }
}
