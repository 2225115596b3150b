team: billing
consumer: invoices
subscriptions:
  - contract: orders
    majors: [1]
    fields:
      - order_id
      - customer_id
      - total_cents
