recipe: |
  header
reading: {header: false}
