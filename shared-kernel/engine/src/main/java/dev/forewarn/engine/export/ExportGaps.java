package dev.forewarn.engine.export;

import dev.forewarn.engine.model.Constraints;
import dev.forewarn.engine.model.DataContract;
import dev.forewarn.engine.model.DeclaredTerms;
import dev.forewarn.engine.model.Field;
import dev.forewarn.engine.model.FieldMeaning;
import dev.forewarn.engine.model.Range;
import dev.forewarn.model.FieldPath;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Lists what an export format cannot express. Each export names the parts that it keeps, so none is dropped unreported. */
final class ExportGaps {

    /** The contract-level parts that an export may lose. */
    enum OfContract {
        PEOPLE(
                "the owner and the consumers",
                contract -> contract.owner() != null || !contract.consumers().isEmpty()),
        TERMS(
                "terms of change",
                contract -> !contract.terms().equals(DeclaredTerms.NONE) || contract.proposedSunset() != null),
        SERVICE_LEVELS("service levels", contract -> !contract.serviceLevels().isEmpty()),
        LOCATIONS("locations", contract -> !contract.locations().isEmpty()),
        RULES("quality rules", contract -> !contract.rules().isEmpty());

        private final String words;

        @SuppressWarnings("ImmutableEnumChecker")
        private final Predicate<DataContract> isPresent;

        OfContract(String words, Predicate<DataContract> isPresent) {
            this.words = words;
            this.isPresent = isPresent;
        }
    }

    /** The parts of a field that an export may lose, beyond its name and type. */
    enum OfField {
        DESCRIPTION("descriptions", field -> field.meaning().description() != null),
        MEANING("units, time zones, grains, classifications and deprecations", ExportGaps::hasMeaning),
        DEFAULT(
                "defaults",
                field -> field.defaultValue() != null && !field.defaultValue().equals("null")),
        KEYS("keys and uniqueness", field -> field.key() || field.unique()),
        RULES("quality rules", field -> !field.rules().isEmpty()),
        VALUES("lists of values", field -> field.constraints().values() != null),
        LIMITS("ranges, lengths and patterns", ExportGaps::hasLimits),
        FORMAT("formats", field -> field.constraints().format() != null),
        OTHER("other constraints", ExportGaps::hasOtherConstraints);

        private final String words;

        @SuppressWarnings("ImmutableEnumChecker")
        private final Predicate<Field> isPresent;

        OfField(String words, Predicate<Field> isPresent) {
            this.words = words;
            this.isPresent = isPresent;
        }
    }

    private final Omissions omissions = new Omissions();
    private final String lead;

    ExportGaps(String target) {
        this.lead = target + " cannot express ";
    }

    void add(String what) {
        omissions.add(lead + what);
    }

    void add(String what, FieldPath where) {
        omissions.add(lead + what, where);
    }

    /** Adds a full sentence, without the "cannot express" opening. */
    void remark(String sentence, FieldPath where) {
        omissions.add(sentence, where);
    }

    void addAllExcept(DataContract contract, OfContract... kept) {
        Stream.of(OfContract.values())
                .filter(part -> !List.of(kept).contains(part) && part.isPresent.test(contract))
                .forEach(part -> add(part.words));
    }

    void addAllExcept(Field field, FieldPath path, OfField... kept) {
        Stream.of(OfField.values())
                .filter(part -> !List.of(kept).contains(part) && part.isPresent.test(field))
                .forEach(part -> add(part.words, path));
    }

    List<String> list() {
        return omissions.list();
    }

    private static boolean hasMeaning(Field field) {
        FieldMeaning meaning = field.meaning();
        return !meaning.equals(new FieldMeaning(meaning.description(), null, null, null, null, false, false));
    }

    private static boolean hasLimits(Field field) {
        Constraints constraints = field.constraints();
        return !constraints.range().equals(Range.ALL)
                || !constraints.length().equals(Range.ALL)
                || constraints.pattern() != null;
    }

    private static boolean hasOtherConstraints(Field field) {
        Constraints constraints = field.constraints();
        return constraints.multipleOf() != null
                || constraints.uniqueItems()
                || constraints.closed()
                || !constraints.others().isEmpty();
    }
}
