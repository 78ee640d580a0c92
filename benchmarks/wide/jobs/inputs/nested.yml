recipe: |
  flatten col: items
  unnest col: items keys: 'sku','qty','price'
  unnest col: seller keys: 'name','site.url'
  drop col: seller, items
input: nested.jsonl
sql: SELECT id, seller.name, seller.site.url, unnest(items, recursive := true) FROM t
