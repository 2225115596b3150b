package dev.forewarn.engine.quality;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forewarn.engine.document.JsonWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A field compiled for validation, with its type, constraints, rules and children. Only {@code FieldCompiler} changes one. */
final class CompiledField {
    final String name;
    
    private final ValueConverter typing;
    private final Check type;
    private final Map<String, Integer> slots = new HashMap<>();

    private CompiledField body = this;
    private @Nullable Check whenAbsent;
    private @Nullable Check whenNull;
    private @Nullable Check closed;
    private Constraint[] constraints = {};
    private Probe[] rules = {};
    private CompiledField[] members = {};
    private CompiledField[] variants = {};
    private @Nullable CompiledField element;
    private @Nullable Schema avroReader;

    /** A schema constraint. It is only tested on a value that is present and of the right type. */
    record Constraint(Check check, Predicate<Object> test) {}

    /** A compiled quality rule. Unlike a constraint, it also runs when the field has no value. */
    interface Probe {
        void run(@Nullable Object value, RecordContext walk);
    }

    CompiledField(String name, ValueConverter typing, Check type) {
        this.name = name;
        
        this.typing = typing;
        this.type = type;
    }

    void demand(@Nullable Check ifAbsent, @Nullable Check ifNull, List<Constraint> ofValue, List<Probe> probes) {
        whenAbsent = ifAbsent;
        whenNull = ifNull;
        constraints = ofValue.toArray(Constraint[]::new);
        rules = probes.toArray(Probe[]::new);
    }

    /** @param otherNames what a member may also be called */
    void hold(List<CompiledField> inside, Function<String, String> otherNames, @Nullable Check noOthers) {
        members = inside.toArray(CompiledField[]::new);
        for (int slot = 0; slot < members.length; slot++) {
            slots.put(members[slot].name, slot);
            slots.putIfAbsent(otherNames.apply(members[slot].name), slot);
        }
        closed = noOthers;
    }

    void holdMany(CompiledField each) {
        element = each;
    }

    void offer(List<CompiledField> choices) {
        variants = choices.toArray(CompiledField[]::new);
    }

    void repeat(CompiledField enclosing) {
        body = enclosing;
    }

    void readAvroAs(Schema reader) {
        avroReader = reader;
    }

    /** The schema whose defaults an Avro record takes, if this is the whole record of an Avro contract. */
    @Nullable
    Schema avroReader() {
        return avroReader;
    }



    /** Returns this field or, if it is recursive, the enclosing field that defines its type. */
    CompiledField body() {
        return body;
    }

    int memberCount() {
        return members.length;
    }

    CompiledField member(int slot) {
        return members[slot];
    }

    /** Returns the member's index, or -1 for a name that is not declared. */
    int slotOf(String member) {
        Integer slot = slots.get(member);
        return slot == null ? -1 : slot;
    }

    /** Returns the field of an array's items or a map's values, if it is known. */
    static @Nullable CompiledField elementOf(@Nullable CompiledField shape) {
        return shape == null ? null : shape.body.element;
    }

    void check(@Nullable Object value, RecordContext walk) {
        if (value == null) {
            lacking(whenNull, walk);
            return;
        }
        Object typed = body.typing.read(value);
        if (typed == null) {
            walk.misfit(body.type, body.typing.shown(value));
        } else if (body == this) {
            conform(typed, walk);
            probe(typed, walk);
        } else {
            walk.repeats++;
            body.conform(typed, walk);
            walk.repeats--;
            probe(typed, walk);
        }
    }

    private void lacking(@Nullable Check demand, RecordContext walk) {
        if (demand != null) {
            walk.misfit(demand, null);
        }
        probe(null, walk);
    }

    private void probe(@Nullable Object value, RecordContext walk) {
        if (walk.repeats == 0) {
            for (Probe rule : rules) {
                rule.run(value, walk);
            }
        }
    }

    private void conform(Object value, RecordContext walk) {
        for (Constraint constraint : constraints) {
            if (!constraint.test().test(value)) {
                walk.misfit(constraint.check(), value);
            }
        }
        if (members.length > 0 || closed != null) {
            Object outer = walk.holder;
            walk.holder = value;
            members(value, walk);
            walk.holder = outer;
        } else if (element != null) {
            for (Object item : value instanceof List<?> items ? items : ((Map<?, ?>) value).values()) {
                element.check(item, walk);
            }
        } else if (variants.length > 0) {
            choose(value, walk);
        }
    }

    private void members(Object value, RecordContext walk) {
        OrderedObject struct =
                value instanceof OrderedObject laid && laid.isLaidOutBy(this) ? laid : layOut((Map<?, ?>) value);
        for (int slot = 0; slot < members.length; slot++) {
            if (struct.has(slot)) {
                members[slot].check(struct.at(slot), walk);
            } else {
                members[slot].lacking(members[slot].whenAbsent, walk);
            }
        }
        if (closed != null && !struct.undeclaredNames().isEmpty()) {
            walk.misfit(closed, String.join(", ", struct.undeclaredNames()));
        }
    }

    private OrderedObject layOut(Map<?, ?> map) {
        OrderedObject struct = new OrderedObject(this);
        map.forEach((key, member) -> {
            int slot = slotOf(key.toString());
            if (slot >= 0) {
                struct.set(slot, member);
            } else {
                struct.setUndeclared(key.toString(), member);
            }
        });
        return struct;
    }

    /** If only one variant has the value's type, its violations are reported, as they say more than "wrong type". */
    private void choose(Object value, RecordContext walk) {
        List<CompiledField> candidates = new ArrayList<>(2);
        for (CompiledField variant : variants) {
            if (variant.body.typing.read(value) != null) {
                candidates.add(variant);
            }
        }
        if (candidates.size() == 1) {
            candidates.get(0).check(value, walk);
        } else if (candidates.stream().noneMatch(variant -> walk.fits(variant, value))) {
            walk.misfit(type, typing.shown(value));
        }
    }
}
