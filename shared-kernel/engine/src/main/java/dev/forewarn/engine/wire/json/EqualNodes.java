package dev.forewarn.engine.wire.json;

import dev.forewarn.engine.wire.StepBudget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Maps structurally equal nodes of both schemas to one node. Parts that did not change then cancel out at once, however
 * hard they would be to reason about.
 */
final class EqualNodes {
    private static final int HASH_DEPTH = 4;

    private final StepBudget budget;
    private final Map<SchemaNode, SchemaNode> chosen = new HashMap<>();
    private final Map<Integer, List<SchemaNode>> byHash = new HashMap<>();
    private final Map<SchemaNode, int[]> hashes = new HashMap<>();
    private final Map<SchemaNode, Outline> outlines = new HashMap<>();

    /** Finding equal nodes is only an optimisation, so it stops after this many comparisons. */
    private int allowance = 500_000;

    private record Outline(List<Object> labels, List<SchemaNode> children, int hash) {}

    private record Pair(SchemaNode left, SchemaNode right) {}

    EqualNodes(StepBudget budget) {
        this.budget = budget;
    }

    SchemaNode representative(SchemaNode node) {
        SchemaNode known = chosen.get(node);
        if (known == null) {
            SchemaNode target = direct(node);
            List<SchemaNode> candidates = byHash.computeIfAbsent(hash(target, HASH_DEPTH), hash -> new ArrayList<>(1));
            known = candidates.stream()
                    .takeWhile(candidate -> allowance > 0)
                    .filter(candidate -> alike(candidate, target))
                    .findFirst()
                    .orElse(null);
            if (known == null) {
                candidates.add(target);
                known = target;
            }
            chosen.put(node, known);
        }
        return known;
    }

    /** Skips schemas that only refer to another. */
    private SchemaNode direct(SchemaNode node) {
        SchemaNode target = node;
        while (target.rules().size() == 1
                && target.rules().get(0) instanceof ValueRule.AllOf all
                && all.children().size() == 1) {
            budget.spend(1);
            target = all.children().get(0);
        }
        return target;
    }

    private Outline outline(SchemaNode node) {
        return outlines.computeIfAbsent(node, unused -> {
            List<Object> labels = new ArrayList<>();
            List<SchemaNode> children = new ArrayList<>();
            for (ValueRule rule : node.rules()) {
                rule.children().forEach(child -> children.add(direct(child)));
                labels.add(rule.label());
                labels.add(children.size());
                budget.spend(
                        rule instanceof ValueRule.Values values
                                ? values.values().size()
                                : 1);
            }
            budget.spend(50L + 2L * children.size());
            return new Outline(labels, children, labels.hashCode());
        });
    }

    private int hash(SchemaNode node, int depth) {
        Outline outline = outline(node);
        if (depth == 0 || outline.children().isEmpty()) {
            return outline.hash();
        }
        int[] known = hashes.computeIfAbsent(node, unused -> new int[HASH_DEPTH + 1]);
        if (known[depth] == 0) {
            int hash = outline.hash();
            for (SchemaNode child : outline.children()) {
                hash = 31 * hash + hash(child, depth - 1);
            }
            known[depth] = hash | 1;
        }
        return known[depth];
    }

    /** Returns true if the two nodes are structurally equal, cycles included. */
    private boolean alike(SchemaNode left, SchemaNode right) {
        Set<Pair> assumed = new HashSet<>();
        Deque<Pair> queue = new ArrayDeque<>(List.of(new Pair(left, right)));
        while (!queue.isEmpty()) {
            Pair pair = queue.remove();
            budget.spend(4);
            allowance--;
            if (chosen.getOrDefault(pair.left(), pair.left()) == chosen.getOrDefault(pair.right(), pair.right())
                    || !assumed.add(pair)) {
                continue;
            }
            Outline one = outline(pair.left());
            Outline other = outline(pair.right());
            if (one.hash() != other.hash() || !one.labels().equals(other.labels())) {
                return false;
            }
            for (int i = 0; i < one.children().size(); i++) {
                queue.add(new Pair(one.children().get(i), other.children().get(i)));
            }
        }
        return true;
    }
}
