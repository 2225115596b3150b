package dev.forewarn.console.contract;

import static java.util.Objects.requireNonNull;

import dev.forewarn.client.Contracts;
import dev.forewarn.client.Reads;
import dev.forewarn.console.web.DisplayText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The layout of who reads what: majors on the left, consumers on the right, and a line for each pair.
 *
 * @param omitted how many consumers did not fit
 */
record ReaderGraph(int height, List<Node> majors, List<Node> consumers, List<Edge> edges, int omitted) {
    static final int WIDTH = 720;
    static final int NODE_HEIGHT = 50;
    static final int MAJOR_WIDTH = 210;
    static final int CONSUMER_X = 380;

    private static final int ROW = 62;
    private static final int MAX_CONSUMERS = 24;

    /** @param y the position of the node's top edge */
    record Node(int y, String title, String detail, String tone) {}

    record Edge(int fromY, int toY, boolean declared, String tone) {
        String path() {
            int middle = (MAJOR_WIDTH + CONSUMER_X) / 2;
            String controlPoints = middle + " " + fromY + " " + middle + " " + toY;
            return "M" + MAJOR_WIDTH + " " + fromY + " C" + controlPoints + " " + CONSUMER_X + " " + toY;
        }
    }

    static ReaderGraph of(List<Contracts.Major> allMajors, List<Reads.Reader> readers) {
        Set<Integer> read = readers.stream().map(Reads.Reader::major).collect(Collectors.toSet());
        List<Contracts.Major> shown = allMajors.stream()
                .filter(major -> !major.state().equals("RETIRED") || read.contains(major.major()))
                .toList();
        Map<String, List<Reads.Reader>> byName = readers.stream()
                .sorted(Comparator.comparingInt(Reads.Reader::major))
                .collect(Collectors.groupingBy(
                        reader -> DisplayText.consumer(reader.team(), reader.consumer()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<String> names = byName.keySet().stream().limit(MAX_CONSUMERS).toList();
        int height = Math.max(shown.size(), names.size()) * ROW;

        Map<Integer, Node> majors = new LinkedHashMap<>();
        for (Contracts.Major major : shown) {
            majors.put(major.major(), nodeOf(major, top(majors.size(), shown.size(), height)));
        }
        List<Node> consumers = new ArrayList<>();
        List<Edge> edges = new ArrayList<>();
        for (String name : names) {
            List<Reads.Reader> uses = requireNonNull(byName.get(name));
            int y = top(consumers.size(), names.size(), height);
            consumers.add(new Node(
                    y,
                    truncate(name, 38),
                    truncate(DisplayText.fields(uses.get(0).fields()), 43),
                    "plain"));
            for (Reads.Reader use : uses) {
                Node major = majors.get(use.major());
                if (major != null) {
                    edges.add(new Edge(major.y() + NODE_HEIGHT / 2, y + NODE_HEIGHT / 2, use.declared(), major.tone()));
                }
            }
        }
        return new ReaderGraph(height, List.copyOf(majors.values()), consumers, edges, byName.size() - names.size());
    }

    private static Node nodeOf(Contracts.Major major, int y) {
        String title = "v" + major.major() + " · " + DisplayText.label(major.state());
        String detail = major.locations().isEmpty() ? major.latest() : String.join(", ", major.locations());
        return new Node(y, title, truncate(detail, 25), DisplayText.tone(major.state()));
    }

    private static int top(int index, int count, int height) {
        return height * (2 * index + 1) / (2 * count) - NODE_HEIGHT / 2;
    }

    private static String truncate(String text, int maxLength) {
        return text.codePointCount(0, text.length()) <= maxLength
                ? text
                : text.substring(0, text.offsetByCodePoints(0, maxLength - 1)) + "…";
    }
}
