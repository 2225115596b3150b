apiVersion: data-contracts/v1
kind: DataContract
metadata:
  name: parcels
  version: 1.0.0
  owner: depot
schema:
  format: json-schema
  inline:
    type: object
    required: [parcel_id, carrier, weight_kg, sent_at]
    properties:
      parcel_id: {type: string, pattern: "^P[0-9]{4}$"}
      carrier: {type: string}
      city: {type: string, maxLength: 12}
      weight_kg: {type: number}
      value_cents: {type: integer, minimum: 0}
      insured: {type: boolean}
      sent_at: {type: string, format: date-time}
      due_on: {type: string, format: date}
quality_rules:
  - field: parcel_id
    rule: unique
    severity: critical
  - field: weight_kg
    rule: value > 0 and value <= 31.5
    severity: critical
  - field: carrier
    rule: value in ['DHL', 'UPS', 'Österreichische Post']
    severity: error
  - field: due_on
    rule: value > sent_at
    severity: error
  - field: city
    rule: not_null
    severity: warning
  - name: valuables-are-insured
    rule: insured or value_cents < 100000
    severity: error
