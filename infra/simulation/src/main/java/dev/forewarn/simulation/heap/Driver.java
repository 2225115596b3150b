package dev.forewarn.simulation.heap;

import com.mongodb.MongoClientSettings;
import com.mongodb.client.DistinctIterable;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoCursor;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.result.DeleteResult;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.BsonDocumentReader;
import org.bson.BsonValue;
import org.bson.Document;
import org.bson.codecs.Codec;
import org.bson.codecs.DecoderContext;
import org.bson.codecs.configuration.CodecRegistry;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** Answers the driver's interfaces. They have hundreds of methods, so these are proxies that go by a method's name. */
record Driver(Connection connection) {
    private static final CodecRegistry CODECS = MongoClientSettings.getDefaultCodecRegistry();
    private static final Codec<Document> DOCUMENTS = CODECS.get(Document.class);
    private static final DecoderContext DECODING = DecoderContext.builder().build();

    private interface Calls {
        @Nullable
        Object answer(String method, Object[] arguments);
    }

    MongoDatabase database(Function<String, HeapCollection> collections) {
        return proxy(MongoDatabase.class, (method, arguments) -> {
            if (!method.equals("getCollection")) {
                throw new NotSimulatedError("MongoDatabase." + method);
            }
            HeapCollection collection = collections.apply((String) arguments[0]);
            return proxy(MongoCollection.class, (call, given) -> onCollection(collection, call, given));
        });
    }

    private @Nullable Object onCollection(HeapCollection collection, String method, Object[] arguments) {
        connection.read();
        return switch (method) {
            case "find" -> documents(collection.find(filter(arguments)));
            case "countDocuments" -> (long) collection.find(filter(arguments)).size();
            case "distinct" ->
                results(
                        DistinctIterable.class,
                        collection.find(new BsonDocument()).stream()
                                .map(document -> decoded(document).get(arguments[0]))
                                .distinct());
            case "createIndex" -> {
                if (arguments.length > 1 && ((IndexOptions) arguments[1]).isUnique()) {
                    collection.indexUniquely(bson(arguments[0]));
                }
                yield null;
            }
            default -> connection.write(() -> write(collection, method, arguments));
        };
    }

    private static @Nullable Object write(HeapCollection collection, String method, Object[] arguments) {
        Object last = arguments[arguments.length - 1];
        switch (method) {
            case "insertOne" -> collection.insert(bson(arguments[0]).clone());
            case "insertMany" ->
                ((List<?>) arguments[0])
                        .forEach(one -> collection.insert(bson(one).clone()));
            case "bulkWrite" -> ((List<?>) arguments[0]).forEach(one -> write(collection, one));
            case "replaceOne" -> {
                boolean upsert = last instanceof ReplaceOptions options && options.isUpsert();
                return collection.replace(bson(arguments[0]), bson(arguments[1]), upsert);
            }
            case "updateOne" -> {
                boolean upsert = last instanceof UpdateOptions options && options.isUpsert();
                return collection.update(bson(arguments[0]), bson(arguments[1]), upsert);
            }
            case "deleteOne", "deleteMany" -> {
                List<BsonDocument> found = collection.find(bson(arguments[0])).stream()
                        .limit(method.equals("deleteOne") ? 1 : Long.MAX_VALUE)
                        .toList();
                found.forEach(collection::delete);
                return DeleteResult.acknowledged(found.size());
            }
            default -> throw new NotSimulatedError("MongoCollection." + method);
        }
        return null;
    }

    private static void write(HeapCollection collection, Object model) {
        if (model instanceof ReplaceOneModel<?> replace) {
            collection.replace(
                    bson(replace.getFilter()),
                    bson(replace.getReplacement()),
                    replace.getReplaceOptions().isUpsert());
        } else if (model instanceof UpdateOneModel<?> update && update.getUpdate() != null) {
            collection.update(
                    bson(update.getFilter()),
                    bson(update.getUpdate()),
                    update.getOptions().isUpsert());
        } else {
            throw new NotSimulatedError(model.getClass().getSimpleName());
        }
    }

    private static Object documents(List<BsonDocument> found) {
        return proxy(FindIterable.class, (method, arguments) -> switch (method) {
            case "sort" ->
                documents(found.stream().sorted(order(bson(arguments[0]))).toList());
            case "limit" -> documents(found.subList(0, Math.min(found.size(), (int) arguments[0])));
            case "projection" -> documents(found);
            default -> onResults(found.stream().map(Driver::decoded), method, arguments);
        });
    }

    private static Object results(Class<?> type, Stream<?> results) {
        return proxy(type, (method, arguments) -> onResults(results, method, arguments));
    }

    @SuppressWarnings("unchecked")
    private static @Nullable Object onResults(Stream<?> results, String method, Object[] arguments) {
        switch (method) {
            case "first" -> {
                return results.findFirst().orElse(null);
            }
            case "map" -> {
                return results(
                        FindIterable.class, results.map(((com.mongodb.Function<Object, ?>) arguments[0])::apply));
            }
            case "iterator" -> {
                var each = results.iterator();
                return proxy(MongoCursor.class, (call, none) -> switch (call) {
                    case "hasNext" -> each.hasNext();
                    case "next" -> each.next();
                    case "close" -> null;
                    default -> throw new NotSimulatedError("MongoCursor." + call);
                });
            }
            case "into" -> results.forEach(((Collection<Object>) arguments[0])::add);
            case "forEach" -> results.forEach((Consumer<Object>) arguments[0]);
            default -> throw new NotSimulatedError("FindIterable." + method);
        }
        return arguments[0];
    }

    private static Comparator<BsonDocument> order(BsonDocument sort) {
        return sort.keySet().stream()
                .map(field -> {
                    Comparator<BsonValue> values =
                            sort.getInt32(field).getValue() > 0 ? Expressions.ORDER : Expressions.ORDER.reversed();
                    return Comparator.comparing(
                            (BsonDocument one) ->
                                    Expressions.valuesOf(one, field).get(0),
                            values);
                })
                .reduce(Comparator::thenComparing)
                .orElseThrow();
    }

    private static BsonDocument filter(Object[] arguments) {
        return arguments.length > 0 ? bson(arguments[0]) : new BsonDocument();
    }

    private static BsonDocument bson(Object value) {
        return ((Bson) value).toBsonDocument(Document.class, CODECS);
    }

    private static Document decoded(BsonDocument stored) {
        return DOCUMENTS.decode(new BsonDocumentReader(stored), DECODING);
    }

    /** Read and write concerns mean nothing here, so each {@code with} method gives the same object. */
    private static <T> T proxy(Class<T> type, Calls calls) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (self, method, arguments) -> method.getName().startsWith("with")
                        ? self
                        : calls.answer(method.getName(), arguments == null ? new Object[0] : arguments)));
    }
}
