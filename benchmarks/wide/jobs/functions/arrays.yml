recipe: |
  derive value: ARRAYLEN(tags)
  derive value: ARRAYELEMENTAT(tags, 1)
  derive value: LISTSUM(tags)
sql: >
  SELECT * EXCLUDE (list), len(list), list[2], list_sum(list)
  FROM (SELECT *, tags::BIGINT[] AS list FROM t)
