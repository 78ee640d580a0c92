recipe: |
  dateformat col: day type: custom format: 'dd/MM/yyyy'
sql: SELECT * REPLACE (strftime(day, '%d/%m/%Y') AS day) FROM t
