recipe: |
  standardize col: shop mapping: ['shop 1','Oulu'], ['shop 2','Lyon']
sql: >
  SELECT * REPLACE (CASE shop WHEN 'shop 1' THEN 'Oulu' WHEN 'shop 2' THEN 'Lyon' ELSE
  shop END AS shop) FROM t
