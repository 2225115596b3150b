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
 * @param held whether the consumer has a subscription already
 */
record SubscriptionPage(
        Contracts.Contract contract, List<Contracts.Version> live, Contracts.Subscription draft, boolean held) {

    /** @param majors those that have it */
    record Choice(String name, List<Integer> majors, boolean chosen) {}

    /** All fields of the live majors. A name in the draft that is none of them is listed too, so saving never drops it. */
    List<Choice> choices() {
        List<String> drafted = requireNonNullElse(draft.fields(), List.of());
        boolean oneModel = live.stream().allMatch(version -> version.models().size() == 1);
        Map<String, Choice> choices = new LinkedHashMap<>();
        Set<String> unlisted = new LinkedHashSet<>(drafted);
        for (Contracts.Version version : live) {
            for (Contracts.Model model : version.models()) {
                for (Contracts.Field field : model.fields()) {
                    FieldName name = FieldName.of(model, field);
                    unlisted.removeIf(name::is);
                    choices.computeIfAbsent(
                                    oneModel ? name.brief() : name.full(),
                                    shown -> new Choice(
                                            shown,
                                            new ArrayList<>(),
                                            drafted.stream().anyMatch(name::is)))
                            .majors()
                            .add(version.major());
                }
            }
        }
        unlisted.forEach(name -> choices.put(name, new Choice(name, List.of(), true)));
        return List.copyOf(choices.values());
    }
}
