dataContractSpecification: 1.2.0
id: urn:port:tides
info:
  title: Tides
  version: 2.0.0
  owner: Hydrography
  contact: {email: tides@example.com}
servers:
  production: {type: kafka, host: "broker.example.com:9092", topic: tides.v2}
  dev: {type: kafka, host: "localhost:9092", topic: tides.dev}
terms:
  noticePeriod: P1M
models:
  tides:
    primaryKey: [station]
    fields:
      station:
        $ref: "#/definitions/station"
        required: true
      height: {type: decimal, precision: 5, scale: 2, minimum: -10}
      measured_at: {type: timestamp, references: clock.ticks}
      sensors:
        type: array
        items:
          type: object
          fields:
            serial: {type: text, pii: true}
definitions:
  station: {type: text, pattern: "^[A-Z]{3}$", description: A station's code}
servicelevels:
  availability: {percentage: 99.9%}
  freshness: {threshold: 25h, timestampField: tides.measured_at}
