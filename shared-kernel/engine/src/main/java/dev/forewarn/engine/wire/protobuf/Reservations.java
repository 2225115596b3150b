package dev.forewarn.engine.wire.protobuf;

import com.squareup.wire.schema.Location;
import com.squareup.wire.schema.internal.parser.ReservedElement;
import java.util.ArrayList;
import java.util.List;
import kotlin.ranges.IntRange;

/** The numbers and names that a message or enum has reserved. */
record Reservations(List<IntRange> numbers, List<String> names) {
    static final int MAX_FIELD_NUMBER = (1 << 29) - 1;

    static Reservations of(List<ReservedElement> elements) {
        return ofValues(elements.stream()
                .flatMap(element -> element.getValues().stream())
                .toList());
    }

    static Reservations ofValues(List<Object> values) {
        List<IntRange> numbers = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (Object value : values) {
            if (value instanceof IntRange range) {
                numbers.add(range);
            } else if (value instanceof Integer number) {
                numbers.add(new IntRange(number, number));
            } else {
                names.add(value.toString());
            }
        }
        return new Reservations(numbers, names);
    }

    void refuse(String name, int number, Location place) {
        if (names.contains(name)) {
            throw ProtoText.fault(place, "The name " + name + " is reserved.");
        }
        if (numbers.stream().anyMatch(range -> range.contains(number))) {
            throw ProtoText.fault(place, "%s uses the number %d, which is reserved.".formatted(name, number));
        }
    }
}
