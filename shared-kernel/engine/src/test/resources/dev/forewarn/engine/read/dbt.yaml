version: 2
groups:
  - {name: finance, owner: {email: finance@example.com}}
models:
  - name: dues
    group: finance
    latest_version: 2
    deprecation_date: 2030-01-01 12:00:00+01:00
    config:
      schema: marts
      meta: {noticePeriod: 30 days}
    constraints:
      - {type: primary_key, columns: [due_id]}
    columns:
      - name: due_id
        data_type: bigint
        constraints: [{type: not_null}]
        tests: [unique]
      - {name: legacy_code, data_type: varchar(4)}
      - name: state
        data_tests:
          - accepted_values: {arguments: {values: [open, paid]}, config: {severity: warn}}
    versions:
      - v: 1
      - v: 2
        columns:
          - {include: all, exclude: [legacy_code]}
          - {name: amount, data_type: "{{ money() }}"}
      - v: 3
