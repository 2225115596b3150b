apiVersion: v3.1.0
kind: DataContract
id: harbour-calls
name: Harbour calls
version: 1.10.0
status: active
description:
  purpose: Each call of a ship at Tórshavn
  customProperties:
    - {property: noticePeriod, value: P21D}
team:
  name: port-ops
servers:
  - {server: live, type: postgres, host: db.example.com, port: 5432, database: Port, schema: core}
  - {server: rehearsal, environment: staging, type: postgres, host: db.example.com, port: 5432, database: scratch, schema: core}
schema:
  - name: calls
    physicalName: calls_v1
    dataGranularityDescription: One row for each call
    properties:
      - {name: call_id, id: f1, logicalType: string, physicalType: VARCHAR(36), required: true, primaryKey: true}
      - name: flag
        logicalType: string
        enum: [{value: NO, label: Norway}, {value: FO}]
      - name: dýpi
        logicalType: number
        physicalType: NUMERIC(8, 3)
        logicalTypeOptions: {exclusiveMinimum: 0}
        customProperties: [{property: unit, value: m}]
        quality:
          - {metric: nullValues, mustBeLessThan: 5, unit: percent}
      - name: cargo
        logicalType: array
        items:
          logicalType: object
          properties:
            - {name: code, logicalType: string, required: true}
      - {name: crew, physicalType: "map<string, struct<rank: int>>"}
    quality:
      - {type: sql, query: SELECT count(*) FROM calls, mustBeGreaterThan: 100}
slaProperties:
  - {property: latency, value: 4, unit: h}
  - {property: deprecationPeriod, value: 120, unit: d}
  - {property: endOfLife, value: 2031-03-09}
customProperties:
  - {property: consent, value: true}
  - {property: compatibility, value: full}
  - {property: consumers, value: [{team: customs, use: manifests}]}
