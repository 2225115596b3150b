package dev.forewarn.notification.incident;

import dev.forewarn.events.Wording;
import dev.forewarn.events.id.ContractId;
import org.jspecify.annotations.Nullable;

/**
 * The data of one major, which is observed as a whole or by model.
 *
 * @param model null for the whole major
 */
public record Feed(ContractId contract, int major, @Nullable String model) {

    @Override
    public String toString() {
        return Wording.target(contract, major, model);
    }
}
