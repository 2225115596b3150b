"""Confluent's Python client. Takes one JSON request a line, and answers each with one."""
import base64
import json
import sys

from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.schema_registry.json_schema import JSONDeserializer, JSONSerializer
from confluent_kafka.schema_registry.protobuf import ProtobufDeserializer, ProtobufSerializer
from confluent_kafka.serialization import MessageField, SerializationContext
from google.protobuf import json_format
from shop.order_pb2 import Order


def write(request, client, context):
    settings = {"auto.register.schemas": request["mode"] == "AUTO", "use.latest.version": request["mode"] == "LATEST"}
    if request["format"] == "PROTOBUF":
        written = ProtobufSerializer(Order, client, settings)(json_format.ParseDict(request["record"], Order()), context)
    elif request["format"] == "AVRO":
        written = AvroSerializer(client, request["schema"], conf=settings)(request["record"], context)
    else:
        written = JSONSerializer(request["schema"], client, conf=settings)(request["record"], context)
    return base64.b64encode(written).decode()


def read(request, client, context):
    written = base64.b64decode(request["bytes"])
    if request["format"] == "PROTOBUF":
        return json_format.MessageToDict(ProtobufDeserializer(Order, {}, client)(written, context))
    if request["format"] == "AVRO":
        return AvroDeserializer(client)(written, context)
    return JSONDeserializer(None, schema_registry_client=client)(written, context)


for line in sys.stdin:
    request = json.loads(line)
    client = SchemaRegistryClient({"url": request["url"], "basic.auth.user.info": "forewarn:" + request["key"]})
    context = SerializationContext(request["topic"], MessageField.VALUE)
    try:
        answer = {"result": (read if "bytes" in request else write)(request, client, context)}
    except Exception as error:
        answer = {"error": str(error)}
    print(json.dumps(answer), flush=True)
