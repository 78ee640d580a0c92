recipe: |
  extractkv col: pairs key: `{alpha}+` valueafter: '=' delimiter: ';'
input: packed.csv
sql: >
  SELECT *, to_json(map(regexp_extract_all(pairs, '([A-Za-z]+)=[^;]*', 1),
  regexp_extract_all(pairs, '[A-Za-z]+=([^;]*)', 1))) FROM t
