asyncapi: 3.0.0
info: {title: Harbour Events, version: 1.0.0, x-owner: port-ops, x-consumers: [{team: customs}]}
channels:
  moorings:
    address: harbour.moored
    messages: {event: {$ref: "#/components/messages/moored"}}
  radio: {address: harbour.radio, messages: {call: {$ref: "#/components/messages/hailed"}}}
operations:
  announce: {action: send, channel: {$ref: "#/channels/moorings"}}
  listen: {action: receive, channel: {$ref: "#/channels/radio"}, messages: [{$ref: "#/channels/radio/messages/call"}]}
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
