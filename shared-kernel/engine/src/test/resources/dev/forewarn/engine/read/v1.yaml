apiVersion: data-contracts/v1
kind: DataContract
metadata: {name: crane-moved, version: "1.0.0", owner: yard}
sla: {availability_target_percent: 99.5, deprecation_notice_days: 45}
schema:
  format: avro
  inline:
    type: record
    name: CraneMoved
    fields:
      - {name: crane, type: {type: enum, name: Crane, symbols: [NORTH, SOUTH]}}
      - {name: metres, type: int}
quality_rules:
  - {field: crane, rule: "value in ['NORTH', 'SOUTH']", severity: critical}
  - {field: metres, rule: value between 0 and 900}
