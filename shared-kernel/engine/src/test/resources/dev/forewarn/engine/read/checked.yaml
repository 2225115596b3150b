apiVersion: v3.1.0
kind: DataContract
id: dues
version: 1.2.0
status: active
team: {name: port-ops}
servers: [{server: production, type: duckdb, database: port, schema: main}]
slaProperties:
  - {property: latency, value: 6, unit: h, element: dues.billed_at}
  - {property: retention, value: 3, unit: y}
schema:
  - name: dues
    description: "Harbour dues {{ env_var('SECRET') }}"
    quality:
      - {metric: rowCount, mustBeGreaterThan: 0}
      - {type: sql, query: "select count(*) from {object} where gross_tons = 13", mustBe: 0}
    properties:
      - {name: id, physicalType: varchar, required: true, primaryKey: true, logicalTypeOptions: {pattern: "^D[0-9]+$"}}
      - name: class
        logicalType: string
        description: "<b>Size</b> | @here"
        quality:
          - {metric: invalidValues, arguments: {validValues: [A, "O'Neil"]}, mustBe: 0}
          - {metric: nullValues, mustBeLessOrEqualTo: 5, unit: percent, severity: warning}
      - name: tons
        physicalName: gross_tons
        physicalType: integer
        logicalTypeOptions: {exclusiveMinimum: 0, maximum: 900}
        quality: [{metric: nullValues, mustBeLessThan: 3}]
      - {name: fee, physicalType: "decimal(8,2)", logicalTypeOptions: {exclusiveMinimum: 0}}
      - {name: billed_at, physicalType: timestamp}
