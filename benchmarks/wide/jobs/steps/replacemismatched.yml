recipe: |
  replacemismatched col: qty type: Integer with: custom text: '0'
input: messy.csv
sql: SELECT * REPLACE (if(qty NOT NULL AND try_cast(qty AS BIGINT) IS NULL, '0', qty) AS qty) FROM t
