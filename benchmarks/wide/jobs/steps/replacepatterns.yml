recipe: |
  replacepatterns col: note on: /[aeiou]/ with: '' global: true
sql: SELECT * REPLACE (regexp_replace(note, '[aeiou]', '', 'g') AS note) FROM t
