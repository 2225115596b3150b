package dev.forewarn.engine.wire.protobuf;

import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import dev.forewarn.engine.wire.Direction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What can go wrong when one message type is parsed as another, leaving aside the messages inside them. */
final class MessageRules {
    private final MessagePair place;
    private final LinkedProtoFile writer;
    private final LinkedProtoFile reader;
    private final Direction direction;
    private final ProtobufSamples samples;
    private final List<ProtobufHazard> hazards = new ArrayList<>();

    MessageRules(
            MessagePair place,
            LinkedProtoFile writer,
            LinkedProtoFile reader,
            Direction direction,
            ProtobufSamples samples) {
        this.place = place;
        this.writer = writer;
        this.reader = reader;
        this.direction = direction;
        this.samples = samples;
    }

    List<ProtobufHazard> hazards() {
        for (FieldDescriptor written : writer.fields(place.writer())) {
            number(written);
            FieldDescriptor read = reader.field(place.reader(), written.getNumber());
            if (read != null) {
                type(written, read);
                cardinality(written, read);
                zero(written, read);
            }
        }
        for (FieldDescriptor read : reader.fields(place.reader())) {
            required(read);
            reserved(read);
        }
        place.reader().getRealOneofs().forEach(this::oneof);
        return hazards;
    }

    private void type(FieldDescriptor written, FieldDescriptor read) {
        if (ProtoTypeChanges.fits(written, read)) {
            return;
        }
        if (written.getType() == FieldDescriptor.Type.ENUM && read.getType() == FieldDescriptor.Type.ENUM) {
            EnumValueDescriptor value =
                    ProtoTypeChanges.misreadValue(written, read).orElseThrow();
            EnumValueDescriptor taken = read.getEnumType().findValueByNumber(value.getNumber());
            add(
                    "%s writes %s as %s = %d, which %s %s"
                            .formatted(
                                    direction.writer(),
                                    written.getName(),
                                    value.getName(),
                                    value.getNumber(),
                                    direction.reader(),
                                    taken == null ? "has no name for" : "reads as " + taken.getName()),
                    message -> ProtobufSamples.put(message, written, value));
            return;
        }
        String problem = "%s writes %s = %d as %s, which %s reads as %s"
                .formatted(
                        direction.writer(),
                        written.getName(),
                        written.getNumber(),
                        ProtoTypeChanges.name(written),
                        direction.reader(),
                        ProtoTypeChanges.name(read));
        hazards.add(new ProtobufHazard(
                place,
                problem,
                samples.values(written).stream()
                        .<Consumer<DynamicMessage.Builder>>map(
                                value -> message -> ProtobufSamples.put(message, written, value))
                        .toList()));
    }

    private void cardinality(FieldDescriptor written, FieldDescriptor read) {
        boolean keyed = read.isMapField() && !written.isMapField();
        if (written.isRepeated() && (!read.isRepeated() || keyed)) {
            add(
                    "%s writes several values of %s, and %s keeps at most one%s"
                            .formatted(
                                    direction.writer(),
                                    written.getName(),
                                    direction.reader(),
                                    keyed ? " for each key" : ""),
                    message -> {
                        samples.put(message, written);
                        message.addRepeatedField(
                                written,
                                written.isMapField()
                                        ? otherKey(written)
                                        : samples.values(written).get(0));
                    });
        }
    }

    private DynamicMessage otherKey(FieldDescriptor map) {
        DynamicMessage.Builder entry = samples.least(map.getMessageType());
        samples.put(entry, map.getMessageType().findFieldByNumber(1));
        return entry.buildPartial();
    }

    /** A field without presence leaves its zero unwritten, and the reader fills in its own default. */
    private void zero(FieldDescriptor written, FieldDescriptor read) {
        if (ProtobufRoundTrip.takesZeroForDefault(written, read)) {
            add(
                    "%s leaves out a zero in %s, which %s reads as its default"
                            .formatted(direction.writer(), written.getName(), direction.reader()),
                    message -> {});
        }
    }

    private void number(FieldDescriptor written) {
        FieldDescriptor namesake = ProtobufRoundTrip.movedNamesake(written, place.reader());
        if (namesake != null) {
            add(
                    "%s writes %s as field %d, and %s looks for it as field %d"
                            .formatted(
                                    direction.writer(),
                                    written.getName(),
                                    written.getNumber(),
                                    direction.reader(),
                                    namesake.getNumber()),
                    message -> samples.put(message, written));
        }
    }

    private void required(FieldDescriptor read) {
        FieldDescriptor written = writer.field(place.writer(), read.getNumber());
        if (read.isRequired() && (written == null || !written.isRequired())) {
            add(
                    "%s requires %s = %d, which %s may leave out"
                            .formatted(direction.reader(), read.getName(), read.getNumber(), direction.writer()),
                    message -> {});
        }
    }

    /** Checks only backward, since reserving the number of a deleted field is correct and must not fail forward. */
    private void reserved(FieldDescriptor read) {
        if (direction == Direction.BACKWARD && place.writer().isReservedNumber(read.getNumber())) {
            add(
                    "%s uses the number %d for %s, but %s reserves it: older records may hold something else there"
                            .formatted(direction.reader(), read.getNumber(), read.getName(), direction.writer()),
                    message -> message.setUnknownFields(leftOver(read)));
        }
    }

    private UnknownFieldSet leftOver(FieldDescriptor read) {
        DynamicMessage.Builder holder = DynamicMessage.newBuilder(place.reader());
        samples.put(holder, read);
        try {
            return UnknownFieldSet.parseFrom(holder.buildPartial().toByteString());
        } catch (InvalidProtocolBufferException e) {
            return UnknownFieldSet.getDefaultInstance();
        }
    }

    private void oneof(OneofDescriptor oneof) {
        List<FieldDescriptor> members = oneof.getFields().stream()
                .flatMap(read -> Stream.ofNullable(writer.field(place.writer(), read.getNumber())))
                .toList();
        for (FieldDescriptor other : members) {
            FieldDescriptor first = members.get(0);
            OneofDescriptor own = first.getRealContainingOneof();
            if (!other.equals(first) && (own == null || !own.equals(other.getRealContainingOneof()))) {
                add(
                        "%s may set both %s and %s, and %s keeps only one of them in the oneof %s"
                                .formatted(
                                        direction.writer(),
                                        first.getName(),
                                        other.getName(),
                                        direction.reader(),
                                        oneof.getName()),
                        message -> {
                            samples.put(message, first);
                            samples.put(message, other);
                        });
                return;
            }
        }
    }

    private void add(String problem, Consumer<DynamicMessage.Builder> attempt) {
        hazards.add(new ProtobufHazard(place, problem, List.of(attempt)));
    }
}
