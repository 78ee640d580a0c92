recipe: |
  convertpattern col: day cases: [`({yyyy})-({mm})-({dd})`,'$3.$2.$1']
sql: >
  SELECT * REPLACE (regexp_replace(day::TEXT, '(\d{4})-(\d\d)-(\d\d)', '\3.\2.\1') AS day)
  FROM t
