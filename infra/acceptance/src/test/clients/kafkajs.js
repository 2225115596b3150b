// The kafkajs client. It sends Protobuf as text, and its caller registers the imports.
const { readFileSync } = require('node:fs');
const { SchemaRegistry } = require('@kafkajs/confluent-schema-registry');
const serve = require('./serve');

const MONEY = 'shop/money.proto';

function clientOf({ url, key }) {
  return new SchemaRegistry({ host: url, auth: { username: 'forewarn', password: key } });
}

async function schemaOf(request, client) {
  if (request.schema) {
    return { type: request.format, schema: request.schema };
  }
  await client.register({ type: 'PROTOBUF', schema: readFileSync(MONEY, 'utf8') }, { subject: MONEY });
  const references = [{ name: MONEY, subject: MONEY, version: 1 }];
  return { type: 'PROTOBUF', schema: readFileSync('shop/order.proto', 'utf8'), references };
}

async function write(request) {
  const client = clientOf(request);
  const subject = `${request.topic}-value`;
  const schema = await schemaOf(request, client);
  const ids = {
    AUTO: async () => (await client.register(schema, { subject })).id,
    LOOK_UP: () => client.getRegistryIdBySchema(subject, schema),
    LATEST: () => client.getLatestSchemaId(subject),
  };
  return client.encode(await ids[request.mode](), request.record);
}

serve(write, (request, bytes) => clientOf(request).decode(bytes));
