package dev.forewarn.embedded.mongo;

import de.bwaldvogel.mongo.MongoCollection;
import de.bwaldvogel.mongo.backend.Index;
import de.bwaldvogel.mongo.backend.IndexKey;
import de.bwaldvogel.mongo.backend.KeyValue;
import de.bwaldvogel.mongo.backend.Missing;
import de.bwaldvogel.mongo.backend.Utils;
import de.bwaldvogel.mongo.backend.ValueComparator;
import de.bwaldvogel.mongo.bson.Document;
import de.bwaldvogel.mongo.exception.DuplicateKeyError;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** An index in key order, unique or not. A field that holds an array gives a key for each element. */
final class SortedIndex extends Index<Long> {

    static final String PRIMARY = "_id_";

    /** A key and its document's position. For a range bound, the key is a prefix and the position lies outside all real ones. */
    private record Entry(List<Object> key, long position) {

        static Entry before(List<Object> prefix) {
            return new Entry(prefix, Long.MIN_VALUE);
        }

        static Entry after(List<Object> prefix) {
            return new Entry(prefix, Long.MAX_VALUE);
        }
    }

    private final boolean unique;
    private final List<String> fields;
    private final NavigableSet<Entry> entries = new TreeSet<>((a, b) -> {
        int order = compare(a.key(), b.key());
        return order != 0 ? order : Long.compare(a.position(), b.position());
    });

    SortedIndex(String name, List<IndexKey> keys, boolean sparse, boolean unique) {
        super(name, keys, sparse);
        this.unique = unique;
        this.fields = keys.stream().map(IndexKey::getKey).toList();
    }

    List<String> fields() {
        return fields;
    }

    Stream<Long> startingWith(List<Object> prefix) {
        return entries.subSet(Entry.before(prefix), Entry.after(prefix)).stream()
                .map(Entry::position);
    }

    /** Returns lazily, in index order, the documents whose first field lies within the inclusive bounds. */
    Iterable<Long> between(Object lowest, Object highest, boolean ascending) {
        if (compare(List.of(lowest), List.of(highest)) > 0) {
            return List.of();
        }
        NavigableSet<Entry> range =
                entries.subSet(Entry.before(List.of(lowest)), true, Entry.after(List.of(highest)), true);
        NavigableSet<Entry> ordered = ascending ? range : range.descendingSet();
        // The set's own stream would count the whole range before it yields the first entry.
        return () -> StreamSupport.stream(
                        Spliterators.spliteratorUnknownSize(ordered.iterator(), Spliterator.ORDERED), false)
                .map(Entry::position)
                .iterator();
    }

    @Override
    public void checkAdd(Document document, MongoCollection<Long> collection) {
        if (unique) {
            refuseTaken(keysOf(document), collection);
        }
    }

    @Override
    public void checkUpdate(Document before, Document after, MongoCollection<Long> collection) {
        if (unique) {
            Set<List<Object>> gained = keysOf(after);
            gained.removeAll(keysOf(before));
            refuseTaken(gained, collection);
        }
    }

    private void refuseTaken(Set<List<Object>> keys, MongoCollection<Long> collection) {
        for (List<Object> key : keys) {
            if (holderOf(key) != null) {
                throw new DuplicateKeyError(this, collection, getKeys(), new KeyValue(key));
            }
        }
    }

    @Override
    public void add(Document document, Long position, MongoCollection<Long> collection) {
        Set<List<Object>> keys = keysOf(document);
        if (unique) {
            // When an index is built over existing documents, this is the only check for duplicates.
            refuseTaken(keys, collection);
        }
        keys.forEach(key -> entries.add(new Entry(key, position)));
    }

    @Override
    public void updateInPlace(Document before, Document after, Long position, MongoCollection<Long> collection) {
        remove(before, position);
        add(after, position, collection);
    }

    void remove(Document document, long position) {
        keysOf(document).forEach(key -> entries.remove(new Entry(key, position)));
    }

    /** Only a unique index can tell where a document is. */
    @Override
    public @Nullable Long getPosition(Document document) {
        NavigableSet<List<Object>> keys = keysOf(document);
        return unique && !keys.isEmpty() ? holderOf(keys.first()) : null;
    }

    private @Nullable Long holderOf(List<Object> key) {
        Entry next = entries.ceiling(Entry.before(key));
        return next != null && compare(next.key(), key) == 0 ? next.position() : null;
    }

    private NavigableSet<List<Object>> keysOf(Document document) {
        NavigableSet<List<Object>> keys = new TreeSet<>(SortedIndex::compare);
        if (isSparse() && fields.stream().allMatch(field -> valueOf(document, field) instanceof Missing)) {
            return keys;
        }
        List<List<Object>> prefixes = List.of(List.of());
        for (String field : fields) {
            List<List<Object>> longer = new ArrayList<>();
            for (Object element : elementsOf(valueOf(document, field))) {
                for (List<Object> prefix : prefixes) {
                    List<Object> key = new ArrayList<>(prefix);
                    key.add(element == null ? Missing.getInstance() : element);
                    longer.add(List.copyOf(key));
                }
            }
            prefixes = longer;
        }
        keys.addAll(prefixes);
        return keys;
    }

    private static @Nullable Object valueOf(Document document, String field) {
        return Utils.getSubdocumentValueCollectionAware(document, field);
    }

    private static Collection<?> elementsOf(@Nullable Object value) {
        if (value instanceof Collection<?> array && !array.isEmpty()) {
            return array;
        }
        return List.of(value == null ? Missing.getInstance() : value);
    }

    /** Compares as far as the shorter key goes. */
    private static int compare(List<Object> a, List<Object> b) {
        for (int i = 0; i < Math.min(a.size(), b.size()); i++) {
            int order = compareValues(a.get(i), b.get(i));
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    /** Handles two common types itself, in the library's order, to avoid the library's slow look-up of each value's type. */
    private static int compareValues(Object a, Object b) {
        if (a instanceof String left && b instanceof String right) {
            return left.compareTo(right);
        }
        if (a instanceof Long left && b instanceof Long right) {
            return left.compareTo(right);
        }
        return ValueComparator.ascWithoutListHandling().compare(a, b);
    }

    @Override
    public boolean isUnique() {
        return unique;
    }

    @Override
    public boolean hasSameOptions(Index<?> other) {
        return super.hasSameOptions(other)
                && other instanceof SortedIndex that
                && unique == that.unique
                && fields.equals(that.fields);
    }

    @Override
    public long getCount() {
        return entries.size();
    }

    @Override
    public long getDataSize() {
        return entries.size();
    }

    @Override
    public void drop() {
        entries.clear();
    }

    /** Returns false to bypass the library's planner, since {@code QueryPlan} chooses the indexes. */
    @Override
    public boolean canHandle(Document query) {
        return false;
    }

    @Override
    public Iterable<Long> getPositions(Document query) {
        throw new UnsupportedOperationException("Queries go through QueryPlan");
    }

    @Override
    public Long remove(Document document) {
        throw new UnsupportedOperationException("Removal needs the document's position");
    }
}
