recipe: |
  rule type: inRange col: price min: 1 max: 9000 action: reject
  rule type: unique col: id
sql: FROM t WHERE price BETWEEN 1 AND 9000 QUALIFY count(*) OVER (PARTITION BY id) = 1
