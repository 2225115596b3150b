apiVersion: v3.1.0
kind: DataContract
id: orders
name: Orders
version: 2.0.0
status: active
description:
  purpose: One record for each order that a customer has placed.
team:
  name: checkout
servers:
  - server: production
    type: kafka
    host: kafka.example.com:9092
    environment: prod
schema:
  - name: orders
    physicalName: orders.v2
    physicalType: topic
    properties:
      - name: order_id
        logicalType: string
        required: true
        primaryKey: true
      - name: buyer_id
        logicalType: string
        required: true
        description: Who placed the order.
      - name: total_cents
        logicalType: integer
        required: true
        logicalTypeOptions:
          minimum: 0
      - name: country
        logicalType: string
        description: Where it is delivered, as an ISO 3166 code.
      - name: placed_at
        logicalType: timestamp
        required: true
slaProperties:
  - property: noticePeriod
    value: 14
    unit: d
  - property: deprecationPeriod
    value: 90
    unit: d
