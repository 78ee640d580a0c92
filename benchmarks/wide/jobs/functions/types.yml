recipe: |
  derive value: ISVALID(qty, ['Integer'])
  derive value: PARSEFLOAT(price)
input: messy.csv
sql: SELECT *, try_cast(qty AS BIGINT) IS NOT NULL, price::DOUBLE FROM t
