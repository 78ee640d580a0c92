recipe: |
  comment comment: 'Checked against the ledger'
