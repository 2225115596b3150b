package dev.forewarn.engine.read;

import dev.forewarn.engine.model.DataContract;
import java.util.List;

/**
 * The result of reading a file: its contracts and its problems.
 *
 * @param contracts at least one if the reading is valid; otherwise as much as could be read
 * @param problems in the order of the file
 */
public record Reading(List<DataContract> contracts, List<Problem> problems) {

    public Reading {
        contracts = List.copyOf(contracts);
        problems = List.copyOf(problems);
    }

    public boolean valid() {
        return problems.stream().noneMatch(problem -> problem.severity() == Problem.Severity.ERROR);
    }
}
