recipe: |
  filter type: contains col: note contains: 'a' action: Keep
sql: FROM t WHERE contains(note, 'a')
