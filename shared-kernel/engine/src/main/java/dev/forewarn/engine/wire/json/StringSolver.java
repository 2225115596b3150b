package dev.forewarn.engine.wire.json;

import dev.forewarn.engine.wire.json.pattern.PatternCache;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds a string, one that looks like real data where the facts allow. */
final class StringSolver {
    private static final int MAX_LENGTH = 2_000_000;
    private static final int GUESSES = 40;
    private static final List<String> LAST_GUESSES =
            List.of("", " ", "0", "A", "aa", "ab", "a b", "a a", "Aa1!Aa1!Aa1!");
    private static final Map<String, String> EXAMPLES = Map.of(
            "date-time", "2030-01-01T00:00:00Z",
            "date", "2030-01-01",
            "time", "00:00:00Z",
            "duration", "P1D",
            "email", "name@example.com",
            "hostname", "example.com",
            "ipv4", "192.0.2.1",
            "ipv6", "2001:db8::1",
            "uri", "https://example.com/",
            "uuid", "3f2b8c1e-7a54-4d09-9c6e-1b8a2d4f6e70");

    private final RuleAssumptions facts;
    private final CounterexampleSearch search;
    private final List<String> wanted;
    private final List<String> unwanted;
    private final long min;
    private final long max;

    StringSolver(RuleAssumptions facts, CounterexampleSearch search) {
        this.facts = facts;
        this.search = search;
        this.wanted = facts.kept(ValueRule.Matches.class).stream()
                .map(ValueRule.Matches::pattern)
                .toList();
        this.unwanted = facts.broken(ValueRule.Matches.class).stream()
                .map(ValueRule.Matches::pattern)
                .toList();
        this.min = facts.minSize();
        this.max = facts.maxSize();
    }

    SearchResult solve() {
        if (min > max) {
            return SearchResult.NONE;
        }
        if (min > MAX_LENGTH) {
            return search.patterns.find(wanted, unwanted, List.of(), 0, max).isEmpty()
                    ? SearchResult.NONE
                    : SearchResult.unknown(
                            "minLength or maxLength, since only a string of " + min + " characters could tell");
        }
        search.budget.spend(min / 4);
        Stream<String> examples = facts.kept(ValueRule.Format.class).stream()
                .flatMap(format -> Stream.ofNullable(EXAMPLES.get(format.name())));
        return Stream.concat(examples, Stream.of("text", "a".repeat((int) Math.min(Math.max(min, 1), max))))
                .filter(this::fits)
                .findFirst()
                .or(this::numbered)
                .map(text -> SearchResult.found(JsonText.string(text)))
                .orElseGet(this::searchPatterns);
    }

    /** Tries a numbered string, which usually gets past a long list of excluded values without a search. */
    private Optional<String> numbered() {
        int excluded = facts.broken(ValueRule.Values.class).stream()
                .mapToInt(rule -> rule.values().size())
                .sum();
        return Optional.of("a".repeat((int) Math.max(min, 1)) + excluded).filter(text -> excluded > 0 && fits(text));
    }

    /** Searches the patterns' automata. For a pattern that is not regular they only suggest strings, so several are tried. */
    private SearchResult searchPatterns() {
        Optional<String> irregular = Stream.concat(wanted.stream(), unwanted.stream())
                .filter(pattern -> !search.patterns.isRegular(pattern))
                .findFirst();
        List<String> taken = new ArrayList<>();
        int guesses = 0;
        while (guesses < GUESSES) {
            Optional<String> next = search.patterns.find(wanted, unwanted, taken, min, max);
            if (next.isEmpty() || fits(next.get())) {
                return next.map(text -> SearchResult.found(JsonText.string(text)))
                        .orElse(SearchResult.NONE);
            }
            taken.add(next.get());
            if (!facts.excludes(JsonText.string(next.get()))) {
                guesses++;
            } else if (taken.size() == GUESSES) {
                facts.broken(ValueRule.Values.class)
                        .forEach(rule -> rule.values().stream()
                                .filter(JsonNode::isString)
                                .forEach(value -> taken.add(value.stringValue())));
            }
        }
        return LAST_GUESSES.stream()
                .filter(this::fits)
                .findFirst()
                .map(text -> SearchResult.found(JsonText.string(text)))
                .orElse(SearchResult.unknown(
                        PatternCache.describe(irregular.orElse("")) + ", which is not a plain regular expression"));
    }

    private boolean fits(String text) {
        int length = text.codePointCount(0, text.length());
        return min <= length
                && length <= max
                && !facts.excludes(JsonText.string(text))
                && wanted.stream().allMatch(pattern -> search.patterns.matches(pattern, text))
                && unwanted.stream().noneMatch(pattern -> search.patterns.matches(pattern, text));
    }
}
