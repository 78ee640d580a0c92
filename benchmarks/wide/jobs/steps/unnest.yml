recipe: |
  unnest col: item keys: 'shop','size.qty'
input: packed.csv
sql: SELECT *, item ->> 'shop', item ->> '$.size.qty' FROM t
