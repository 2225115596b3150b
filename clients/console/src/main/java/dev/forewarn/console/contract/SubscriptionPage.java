package dev.forewarn.console.contract;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.client.Contracts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * @param live the newest version of each major that is not retired
 * @param draft what the form starts with
 * @param subscribed whether the consumer has a subscription already
 */
record SubscriptionPage(
        Contracts.Contract contract, List<Contracts.Version> live, Contracts.Subscription draft, boolean subscribed) {

    /** @param majors the majors that have this field */
    record FieldChoice(String name, List<Integer> majors, boolean chosen) {}

    /** Lists the fields of the live majors, and any other name in the draft, so that saving does not drop it. */
    List<FieldChoice> choices() {
        List<String> drafted = requireNonNullElse(draft.fields(), List.of());
        boolean oneModel = live.stream().allMatch(version -> version.models().size() == 1);
        Map<String, FieldChoice> choices = new LinkedHashMap<>();
        Set<String> unlisted = new LinkedHashSet<>(drafted);
        for (Contracts.Version version : live) {
            for (Contracts.Model model : version.models()) {
                for (Contracts.Field field : model.fields()) {
                    FieldName name = FieldName.of(model, field);
                    unlisted.removeIf(name::is);
                    choices.computeIfAbsent(
                                    oneModel ? name.withoutModel() : name.full(),
                                    shown -> new FieldChoice(
                                            shown,
                                            new ArrayList<>(),
                                            drafted.stream().anyMatch(name::is)))
                            .majors()
                            .add(version.major());
                }
            }
        }
        unlisted.forEach(name -> choices.put(name, new FieldChoice(name, List.of(), true)));
        return List.copyOf(choices.values());
    }
}
