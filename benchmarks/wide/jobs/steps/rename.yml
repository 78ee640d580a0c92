recipe: |
  rename type: manual mapping: [qty,'quantity']
sql: SELECT * RENAME (qty AS quantity) FROM t
