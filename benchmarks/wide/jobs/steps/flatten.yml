recipe: |
  flatten col: tags
sql: SELECT * REPLACE (unnest(tags::BIGINT[]) AS tags) FROM t
