# A flow of 100 steps, whatever the rows. It is only imported, and a local file replaces its bucket.
needs: [export]
output: null
ways: [cli]
cli: import ../export/flow.zip --name pets --input ../export/pets.csv
in_project: true
