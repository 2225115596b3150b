package dev.forewarn.registry.source;

import dev.forewarn.engine.read.ContractReader;
import dev.forewarn.engine.read.Limits;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** How much one contract may hold. */
@ConfigurationProperties("forewarn.limits")
public record ReadingLimits(
        @DefaultValue("100") int nesting,
        @DefaultValue("1000000") int nodes,
        @DefaultValue("20000") int fields) {

    public ContractReader reader() {
        return new ContractReader(new Limits(nesting, nodes, fields));
    }
}
