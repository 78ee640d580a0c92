recipe: |
  move col: id position: after after: tags
sql: SELECT * EXCLUDE (id), id FROM t
