package dev.forewarn.client;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Works out from a contract whether one major's producer still owes a field. */
final class FieldNeed {
    private static final String RETIRED = "RETIRED";

    private final Contracts contracts;
    private final String contract;
    private final int major;
    private final String field;

    /** The full paths that the name means in each version. A version never changes. */
    private final Map<String, List<String>> pathsByVersion = new HashMap<>();

    FieldNeed(Contracts contracts, String contract, int major, String field) {
        this.contracts = contracts;
        this.contract = contract;
        this.major = major;
        this.field = field;
    }

    /** @throws IllegalArgumentException where the contract never had the major or the field, which may be a misspelling */
    boolean ask() {
        List<Contracts.Major> majors = contracts.get(contract).majors();
        Contracts.Major served = served(majors);
        List<String> paths = pathsIn(served);
        if (paths.isEmpty()
                && majors.stream()
                        .filter(earlier -> earlier.major() < served.major())
                        .allMatch(earlier -> pathsIn(earlier).isEmpty())) {
            throw new IllegalArgumentException("The contract has no such field. Check the spelling.");
        }
        return paths.stream().anyMatch(path -> !isRetired(path, served));
    }

    @Override
    public String toString() {
        return "%s of %s v%d".formatted(field, contract, major);
    }

    /** The producer's own major, or else the next one after it that is not retired. */
    private Contracts.Major served(List<Contracts.Major> majors) {
        Contracts.Major own = majors.stream()
                .filter(one -> one.major() == major)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The contract has no such major."));
        return majors.stream()
                .filter(one -> one.major() >= major && !one.state().equals(RETIRED))
                .min(Comparator.comparing(Contracts.Major::major))
                .orElse(own);
    }

    private List<String> pathsIn(Contracts.Major wanted) {
        return pathsByVersion.computeIfAbsent(
                wanted.latest(),
                version -> contracts.version(contract, version).models().stream()
                        .flatMap(model -> model.fields().stream())
                        .map(Contracts.Field::path)
                        .filter(path -> path.equals(field) || withoutModel(path).equals(field))
                        .toList());
    }

    private static String withoutModel(String path) {
        int modelEnd = path.startsWith("`") ? path.indexOf("`.") + 1 : path.indexOf('.');
        return path.substring(modelEnd + 1);
    }

    /** A nested field is retired with its parent. */
    private static boolean isRetired(String path, Contracts.Major major) {
        return major.deprecatedFields().stream()
                .filter(deprecated -> deprecated.state().equals(RETIRED))
                .map(Contracts.DeprecatedField::field)
                .anyMatch(retired ->
                        path.equals(retired) || path.startsWith(retired + ".") || path.startsWith(retired + "[]"));
    }
}
