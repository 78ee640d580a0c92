recipe: |
  unpivot col: note, url
sql: UNPIVOT t ON note, url
