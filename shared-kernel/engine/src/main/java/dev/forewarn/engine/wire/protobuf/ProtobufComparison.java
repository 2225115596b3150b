package dev.forewarn.engine.wire.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.forewarn.engine.wire.Budget;
import dev.forewarn.engine.wire.Direction;
import dev.forewarn.engine.wire.Outcome;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Whether one Protobuf file reads all that another can write. */
public final class ProtobufComparison {
    private final Side writer;
    private final Side reader;
    private final Direction direction;
    private final Budget budget;
    private final Samples samples;
    private final Set<List<Descriptor>> compared = new HashSet<>();
    private final List<Hazard> hazards = new ArrayList<>();

    private ProtobufComparison(FileDescriptor writer, FileDescriptor reader, Direction direction, Budget budget) {
        this.writer = new Side(writer);
        this.reader = new Side(reader);
        this.direction = direction;
        this.budget = budget;
        this.samples = new Samples(budget);
    }

    public static Outcome check(FileDescriptor writer, FileDescriptor reader, Direction direction, Budget budget) {
        return new ProtobufComparison(writer, reader, direction, budget).outcome();
    }

    private Outcome outcome() {
        Map<String, Descriptor> written = writer.messages();
        Map<String, Descriptor> read = reader.messages();
        written.forEach((name, message) ->
                Optional.ofNullable(read.get(name)).ifPresent(namesake -> compare(message, namesake)));
        List<Descriptor> lost = new ArrayList<>();
        List<Descriptor> candidates = reader.file().getMessageTypes();
        for (Descriptor record : records()) {
            if (read.containsKey(record.getName())) {
                continue;
            }
            int index = record.getIndex();
            if (index < candidates.size()
                    && !written.containsKey(candidates.get(index).getName())) {
                compare(record, candidates.get(index));
            } else {
                lost.add(record);
            }
        }
        return hazards.stream()
                .flatMap(hazard -> proved(hazard).stream())
                .findFirst()
                .or(() -> lost.stream().findFirst().map(this::missing))
                .or(() -> hazards.stream()
                        .findFirst()
                        .map(hazard -> Outcome.unknown(hazard.reason() + " No record could be made that shows it.")))
                .orElse(Outcome.compatible());
    }

    /** The top-level messages that are sent on their own: all but those that only serve as another's field. */
    private List<Descriptor> records() {
        List<Descriptor> declared = writer.file().getMessageTypes();
        Set<Descriptor> parts = new HashSet<>();
        Set<Descriptor> records = new LinkedHashSet<>();
        for (Descriptor message : declared) {
            if (!parts.contains(message)) {
                Set<Descriptor> reached = reachedFrom(message);
                records.removeIf(reached::contains);
                records.add(message);
                parts.addAll(reached);
                budget.spend(records.size() / 16);
            }
        }
        return List.copyOf(records);
    }

    private Set<Descriptor> reachedFrom(Descriptor start) {
        Set<Descriptor> reached = new HashSet<>();
        Deque<Descriptor> queue = new ArrayDeque<>(List.of(start));
        while (!queue.isEmpty()) {
            for (FieldDescriptor field : writer.fields(queue.remove())) {
                budget.spend(1);
                if (field.getJavaType() == FieldDescriptor.JavaType.MESSAGE && reached.add(field.getMessageType())) {
                    queue.add(field.getMessageType());
                }
            }
        }
        return reached;
    }

    private void compare(Descriptor written, Descriptor read) {
        Deque<Pairing> queue = new ArrayDeque<>(List.of(new Pairing(written, read, null, null)));
        while (!queue.isEmpty()) {
            Pairing place = queue.remove();
            if (!compared.add(List.of(place.writer(), place.reader()))) {
                continue;
            }
            budget.spend(50
                    + 10L
                            * (place.writer().getFields().size()
                                    + place.reader().getFields().size()));
            hazards.addAll(new MessageRules(place, writer, reader, direction, samples).hazards());
            for (FieldDescriptor field : writer.fields(place.writer())) {
                FieldDescriptor other = reader.field(place.reader(), field.getNumber());
                if (other != null
                        && field.getJavaType() == FieldDescriptor.JavaType.MESSAGE
                        && other.getType() == field.getType()) {
                    queue.add(new Pairing(field.getMessageType(), other.getMessageType(), place, field));
                }
            }
        }
    }

    private Optional<Outcome> proved(Hazard hazard) {
        Misreading misreading = new Misreading(reader);
        return hazard.attempts().stream()
                .map(attempt -> samples.record(hazard.place(), attempt))
                .filter(record -> readsBack(record)
                        && misreading.shownBy(record, hazard.place().root().reader()))
                .findFirst()
                .map(record -> Outcome.incompatible(RecordJson.witness(record), hazard.reason()));
    }

    private boolean readsBack(DynamicMessage record) {
        try {
            return DynamicMessage.parseFrom(record.getDescriptorForType(), record.toByteString(), writer.registry())
                    .isInitialized();
        } catch (InvalidProtocolBufferException e) {
            return false;
        }
    }

    private Outcome missing(Descriptor message) {
        DynamicMessage record = samples.least(message).buildPartial();
        String reason = "The message %s is in %s, and %s has no message to read it with."
                .formatted(message.getName(), direction.writer(), direction.reader());
        return readsBack(record) ? Outcome.incompatible(RecordJson.witness(record), reason) : Outcome.unknown(reason);
    }
}
