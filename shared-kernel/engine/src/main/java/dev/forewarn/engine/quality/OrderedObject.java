package dev.forewarn.engine.quality;

import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A JSON object that keeps its declared members in the order of its {@code CompiledField}, so that checks need no look-up by name. */
final class OrderedObject extends AbstractMap<String, @Nullable Object> {
    private static final Object NULL = new Object();

    private final CompiledField compiled;
    private final @Nullable Object[] slots;
    private @Nullable Map<String, @Nullable Object> undeclared;

    OrderedObject(CompiledField compiled) {
        this.compiled = compiled;
        this.slots = new Object[compiled.memberCount()];
    }

    boolean isLaidOutBy(CompiledField other) {
        return compiled == other;
    }

    void set(int slot, @Nullable Object value) {
        slots[slot] = value == null ? NULL : value;
    }

    void setUndeclared(String name, @Nullable Object value) {
        if (undeclared == null) {
            undeclared = new LinkedHashMap<>();
        }
        undeclared.put(name, value);
    }

    @Nullable
    Object at(int slot) {
        return slots[slot] == NULL ? null : slots[slot];
    }

    boolean has(int slot) {
        return slots[slot] != null;
    }

    Set<String> undeclaredNames() {
        return undeclared == null ? Set.of() : undeclared.keySet();
    }

    @Override
    public @Nullable Object get(Object name) {
        int slot = compiled.slotOf(name.toString());
        if (slot >= 0) {
            return at(slot);
        }
        return undeclared == null ? null : undeclared.get(name);
    }

    @Override
    public Set<Map.Entry<String, @Nullable Object>> entrySet() {
        Map<String, @Nullable Object> all = new LinkedHashMap<>();
        for (int slot = 0; slot < slots.length; slot++) {
            if (has(slot)) {
                all.put(compiled.member(slot).name, at(slot));
            }
        }
        if (undeclared != null) {
            all.putAll(undeclared);
        }
        return all.entrySet();
    }
}
