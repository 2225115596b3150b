dataset: dues
database: port
schema: billing
owner: dues@example.com
columns:
  - name: id
    data_type: varchar(12)
    checks: [{type: no_missing_values}, {type: no_duplicate_values}]
  - name: class
    data_type: text
    checks:
      - {type: invalid_percent, valid_values: [A, B], must_be_less_than: 5}
  - name: tons
    data_type: integer
    checks:
      - {type: no_invalid_values, valid_min: 0, valid_max: 900}
  - name: billed_at
    data_type: timestamp
    checks:
      - {type: freshness_in_hours, must_be_less_than: 6}
checks:
  - type: rows_exist
