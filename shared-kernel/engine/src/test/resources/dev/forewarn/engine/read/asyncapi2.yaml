asyncapi: 2.6.0
info: {title: Harbour Events, version: 1.0.0, x-owner: port-ops, x-consumers: [{team: customs}]}
channels:
  harbour.moored:
    subscribe: {message: {$ref: "#/components/messages/moored"}}
  radio:
    bindings: {kafka: {topic: harbour.radio}}
    publish: {message: {$ref: "#/components/messages/hailed"}}
components:
  messages:
    moored:
      headers: {type: object, properties: {trace: {type: string}}}
      payload:
        type: object
        required: [ship]
        properties:
          ship: {type: string}
          at: {type: string, format: date-time}
    hailed:
      payload: {type: object, properties: {channel: {type: integer}}}
