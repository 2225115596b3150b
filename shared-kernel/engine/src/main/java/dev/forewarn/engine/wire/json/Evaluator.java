package dev.forewarn.engine.wire.json;

import dev.forewarn.engine.wire.Budget;
import dev.forewarn.engine.wire.json.pattern.Patterns;
import java.util.function.Function;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Judges a given value, so that the search can test its candidates as it goes. */
final class Evaluator {
    private final Patterns patterns;
    private final Budget budget;

    Evaluator(Patterns patterns, Budget budget) {
        this.patterns = patterns;
        this.budget = budget;
    }

    Truth holds(Formula formula, JsonNode value) {
        if (formula instanceof Formula.Claim claim) {
            return accepts(claim.schema(), value).is(claim.valid());
        }
        if (formula instanceof Formula.Fact fact) {
            return keeps(fact.rule(), value).is(fact.kept());
        }
        return formula instanceof Formula.All all
                ? Truth.all(all.parts(), part -> holds(part, value))
                : Truth.any(((Formula.Any) formula).options(), option -> holds(option, value));
    }

    Truth accepts(Node schema, JsonNode value) {
        budget.spend(1);
        return Truth.all(schema.rules(), rule -> keeps(rule, value));
    }

    private Truth keeps(Rule rule, JsonNode value) {
        budget.spend(1);
        Kind kind = Kind.of(value);
        if (!rule.concerns(kind)) {
            return Truth.YES;
        }
        if (rule instanceof Rule.InPlace) {
            return inPlace(rule, value);
        }
        if (rule instanceof Rule.Members members) {
            return Truth.all(
                    value.properties(),
                    member -> Truth.all(
                            members.applying(member.getKey(), pattern -> patterns.matches(pattern, member.getKey())),
                            schema -> accepts(schema, member.getValue())));
        }
        if (rule instanceof Rule.Names names) {
            return Truth.all(value.propertyNames(), name -> accepts(names.schema(), JsonText.string(name)));
        }
        if (rule instanceof Rule.Items items) {
            return Truth.all(
                    IntStream.range(0, value.size()).boxed().toList(), i -> accepts(items.at(i), value.get(i)));
        }
        if (rule instanceof Rule.Contains contains) {
            return Truth.count(value, item -> accepts(contains.schema(), item), contains.min(), contains.max());
        }
        return rule instanceof Rule.Opaque ? Truth.MAYBE : Truth.of(keepsPlain(rule, kind, value));
    }

    private boolean keepsPlain(Rule rule, Kind kind, JsonNode value) {
        if (rule instanceof Rule.Types types) {
            return types.kinds().contains(kind);
        }
        if (rule instanceof Rule.Values values) {
            return values.values().contains(weighed(value));
        }
        if (rule instanceof Rule.Size size) {
            long length = value.isString()
                    ? value.stringValue().codePointCount(0, value.stringValue().length())
                    : value.size();
            return size.min() <= length && length <= size.max();
        }
        if (rule instanceof Rule.Bound bound) {
            return bound.admits(value.decimalValue());
        }
        if (rule instanceof Rule.MultipleOf multiple) {
            return NumberSolver.divides(multiple.step(), value.decimalValue());
        }
        if (rule instanceof Rule.Matches matches) {
            return patterns.matches(matches.pattern(), value.stringValue());
        }
        if (rule instanceof Rule.Required required) {
            budget.spend(Math.min(value.size(), required.names().size()));
            return required.names().stream().allMatch(value::has);
        }
        return !(rule instanceof Rule.Unique)
                || weighed(value).valueStream().distinct().count() == value.size();
    }

    private Truth inPlace(Rule rule, JsonNode value) {
        Function<Node, Truth> test = child -> accepts(child, value);
        if (rule instanceof Rule.Conditional choice) {
            Truth condition = test.apply(choice.condition());
            return condition == Truth.MAYBE
                    ? condition
                    : test.apply(condition == Truth.YES ? choice.then() : choice.otherwise());
        }
        if (rule instanceof Rule.OneOf) {
            return Truth.count(rule.children(), test, 1, 1);
        }
        return rule instanceof Rule.AnyOf
                ? Truth.any(rule.children(), test)
                : Truth.all(rule.children(), test).is(rule instanceof Rule.AllOf);
    }

    /** Charges for a value's full size. Candidates share their parts, so one that was cheap to make can be vast. */
    JsonNode weighed(JsonNode value) {
        budget.spend(value.isString() ? 1 + value.stringValue().length() / 4 : 1);
        value.propertyNames().forEach(name -> budget.spend(name.length() / 4));
        value.forEach(this::weighed);
        return value;
    }
}
