// Confluent's Node client. It derives an Avro or JSON schema from the record itself.
const { readFileSync } = require('node:fs');
const { createFileRegistry, createMutableRegistry, fromBinary, fromJson } = require('@bufbuild/protobuf');
const { FileDescriptorSetSchema } = require('@bufbuild/protobuf/wkt');
const sr = require('@confluentinc/schemaregistry');
const serve = require('./serve');

const files = createFileRegistry(fromBinary(FileDescriptorSetSchema, readFileSync('shop.binpb')));
const serializers = { AVRO: sr.AvroSerializer, JSON: sr.JsonSerializer, PROTOBUF: sr.ProtobufSerializer };
const deserializers = { AVRO: sr.AvroDeserializer, JSON: sr.JsonDeserializer, PROTOBUF: sr.ProtobufDeserializer };

function clientOf({ url, key }) {
  const bearerAuthCredentials = { credentialsSource: 'STATIC_TOKEN', token: key, logicalCluster: 'any', identityPoolId: 'any' };
  return new sr.SchemaRegistryClient({ baseURLs: [url], bearerAuthCredentials });
}

function write(request) {
  const settings = {
    autoRegisterSchemas: request.mode === 'AUTO',
    useLatestVersion: request.mode === 'LATEST',
    registry: createMutableRegistry(files),
  };
  const record = request.format === 'PROTOBUF' ? fromJson(files.getMessage('shop.Order'), request.record) : request.record;
  return new serializers[request.format](clientOf(request), sr.SerdeType.VALUE, settings).serialize(request.topic, record);
}

async function read(request, bytes) {
  const record = await new deserializers[request.format](clientOf(request), sr.SerdeType.VALUE, {}).deserialize(request.topic, bytes);
  return JSON.parse(JSON.stringify(record, (name, value) => (name === '$typeName' ? undefined : value)));
}

serve(write, read);
