openapi: 3.0.3
info:
  title: Berth Service
  version: 1.2.0
  contact: {email: berths@example.com}
  x-owner: port-ops
x-notice-period: P21D
servers:
  - {url: "https://berths.example.com/v1", description: Production}
  - {url: "https://berths-staging.example.com/v1"}
paths:
  /berths:
    get:
      parameters:
        - {name: quay, in: query, required: false, schema: {type: string}}
      responses:
        "200":
          description: All berths
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Berth"}}
  /berths/{code}:
    parameters:
      - {name: code, in: path, required: true, schema: {type: string}}
    put:
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [ship], properties: {ship: {type: string}, eta: {type: string}}}
      responses:
        "204": {description: Booked}
        "404": {description: No such berth}
        "409": {$ref: "#/components/responses/Problem"}
components:
  responses:
    Problem:
      description: It is taken
      content:
        application/problem+json:
          schema: {type: object, properties: {detail: {type: string}}}
  schemas:
    Berth:
      type: object
      required: [code]
      properties:
        code: {type: string, maxLength: 8}
        depth: {type: number, format: double, nullable: true}
