recipe: |
  settype col: id, qty type: Integer
  settype col: price type: Float
  settype col: day type: Datetime
# DuckDB gives the columns these types as it reads them.
