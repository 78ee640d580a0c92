recipe: |
  case cases: [qty < 10,'few'], [qty < 30,'some'] default: 'many'
sql: SELECT *, CASE WHEN qty < 10 THEN 'few' WHEN qty < 30 THEN 'some' ELSE 'many' END FROM t
