package dev.forewarn.engine.quality;

import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Remembers keys by 76 bits of their hash, in about 12 bytes each whatever their length. Among ten million keys, the
 * chance that any two are taken for one is under one in a billion. The table is in many parts that grow one at a time,
 * so growing never needs room for a second copy.
 */
final class KeySet {
    static final int BYTES_PER_KEY = 13;

    private static final int PARTS = 1 << 12;
    private static final long[] EMPTY = {};

    private final MemoryBudget memory;
    private final long[][] parts = new long[PARTS][];
    private final int[] sizes = new int[PARTS];
    private long keyCount;
    private boolean complete = true;

    /** The memory that all key sets of a dataset may still use. */
    static final class MemoryBudget {
        private long bytes;

        MemoryBudget(long bytes) {
            this.bytes = bytes;
        }

        boolean take(long more) {
            boolean enough = more <= bytes;
            bytes -= enough ? more : 0;
            return enough;
        }
    }

    KeySet(MemoryBudget memory) {
        this.memory = memory;
        Arrays.fill(parts, EMPTY);
    }

    /** Returns whether the key was there already. */
    boolean add(Object key) {
        boolean known = find(key, true);
        keyCount += known ? 0 : 1;
        return known;
    }

    boolean contains(Object key) {
        return find(key, false);
    }

    /** Returns false once a key was left out for lack of memory. */
    boolean isComplete() {
        return complete;
    }

    long bytesNeeded() {
        return keyCount * BYTES_PER_KEY;
    }

    private boolean find(Object key, boolean add) {
        ByteBuffer hash = ByteBuffer.wrap(
                Hashing.murmur3_128().hashUnencodedChars(RuleValues.text(key)).asBytes());
        // Zero marks a free slot.
        long fingerprint = hash.getLong(0) == 0 ? 1 : hash.getLong(0);
        int part = hash.getInt(Long.BYTES) & (PARTS - 1);
        if (parts[part].length > 0 && parts[part][slot(parts[part], fingerprint)] == fingerprint) {
            return true;
        }
        if (add && (sizes[part] < parts[part].length * 0.85 - 1 || grow(part))) {
            parts[part][slot(parts[part], fingerprint)] = fingerprint;
            sizes[part]++;
        }
        return false;
    }

    private boolean grow(int part) {
        long[] old = parts[part];
        int more = Math.max(4, old.length / 3);
        if (!memory.take((long) more * Long.BYTES)) {
            complete = false;
            return false;
        }
        long[] larger = new long[old.length + more];
        for (long fingerprint : old) {
            if (fingerprint != 0) {
                larger[slot(larger, fingerprint)] = fingerprint;
            }
        }
        parts[part] = larger;
        return true;
    }

    /** Returns the slot that holds the fingerprint, or the free slot where it belongs. */
    private static int slot(long[] table, long fingerprint) {
        int slot = (int) (((fingerprint >>> Integer.SIZE) * table.length) >>> Integer.SIZE);
        while (table[slot] != 0 && table[slot] != fingerprint) {
            slot = slot + 1 == table.length ? 0 : slot + 1;
        }
        return slot;
    }
}
