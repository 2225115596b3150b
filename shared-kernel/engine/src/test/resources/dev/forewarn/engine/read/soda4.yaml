dataset: warehouse/port/billing/dues
owner: dues@example.com
columns:
  - name: id
    data_type: varchar(12)
    checks:
      - missing:
      - duplicate:
  - name: class
    data_type: text
    valid_values: [A, B]
    checks:
      - invalid: {threshold: {metric: percent, must_be_less_than: 5}}
  - name: tons
    data_type: integer
    checks:
      - invalid: {valid_min: 0, valid_max: 900}
  - name: billed_at
    data_type: timestamp
checks:
  - row_count:
  - freshness: {column: billed_at, threshold: {unit: hour, must_be_less_than: 6}}
