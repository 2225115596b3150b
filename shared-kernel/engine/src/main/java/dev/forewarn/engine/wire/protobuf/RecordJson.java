package dev.forewarn.engine.wire.protobuf;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import dev.forewarn.engine.wire.Witness;
import java.util.Base64;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Shows a record as JSON, by the names in the {@code .proto} file. A field that it lacks goes by its number. */
final class RecordJson {

    private RecordJson() {}

    static Witness witness(DynamicMessage record) {
        return Witness.binary(json(record).toString(), record.toByteArray());
    }

    private static ObjectNode json(Message message) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        message.getAllFields().forEach((field, value) -> json.set(field.getName(), field(field, value)));
        message.getUnknownFields()
                .asMap()
                .forEach((number, value) -> json.put(number.toString(), base64(value.toByteString(number))));
        return json;
    }

    private static JsonNode field(FieldDescriptor field, Object value) {
        if (field.isMapField()) {
            ObjectNode map = JsonNodeFactory.instance.objectNode();
            FieldDescriptor key = field.getMessageType().findFieldByNumber(1);
            FieldDescriptor item = field.getMessageType().findFieldByNumber(2);
            for (Object entry : (List<?>) value) {
                map.set(
                        value(key, ((Message) entry).getField(key)).asString(),
                        value(item, ((Message) entry).getField(item)));
            }
            return map;
        }
        if (field.isRepeated()) {
            ArrayNode list = JsonNodeFactory.instance.arrayNode();
            ((List<?>) value).forEach(item -> list.add(value(field, item)));
            return list;
        }
        return value(field, value);
    }

    private static JsonNode value(FieldDescriptor field, Object value) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        return switch (field.getType()) {
            case MESSAGE, GROUP -> json((Message) value);
            case ENUM -> symbol((EnumValueDescriptor) value);
            case BYTES -> nodes.stringNode(base64((ByteString) value));
            case STRING -> nodes.stringNode((String) value);
            case BOOL -> nodes.booleanNode((Boolean) value);
            case FLOAT, DOUBLE -> nodes.numberNode(((Number) value).doubleValue());
            case INT32, SINT32, SFIXED32 -> nodes.numberNode((int) value);
            case UINT32, FIXED32 -> nodes.numberNode(Integer.toUnsignedLong((Integer) value));
            case INT64, SINT64, SFIXED64 -> nodes.stringNode(value.toString());
            case UINT64, FIXED64 -> nodes.stringNode(Long.toUnsignedString((Long) value));
        };
    }

    private static JsonNode symbol(EnumValueDescriptor value) {
        return value.getType().findValueByNumber(value.getNumber()) == null
                ? JsonNodeFactory.instance.numberNode(value.getNumber())
                : JsonNodeFactory.instance.stringNode(value.getName());
    }

    private static String base64(ByteString bytes) {
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }
}
