apiVersion: v2.2.2
kind: DataContract
uuid: berths
version: 1.0.0
status: current
productDl: port@example.com
database: port
dataset:
  - table: berths
    columns:
      - {column: berth_id, isPrimary: true, isNullable: false, logicalType: string, physicalType: varchar(8)}
      - {column: opened, isNullable: true, logicalType: date, physicalType: date}
stakeholders:
  - {username: port-ops, role: Owner}
