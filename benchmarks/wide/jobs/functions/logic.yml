recipe: |
  derive value: IF(IN(shop, ['shop 1', 'shop 2']) || qty > 30, 'chosen', COALESCE([note, url]))
sql: SELECT *, if(shop IN ('shop 1', 'shop 2') OR qty > 30, 'chosen', coalesce(note, url)) FROM t
