- title: Flatten JSON text
  input: {id: [1, 2, 3, 4], tags: [[a, 2], [], null, broken]}
  steps: "flatten col: tags"
  output: {id: ['1', '1', '2', '3', '4'], tags: [a, '2', null, null, null]}
  findings: [1 value of tags could not be read as an array]

- title: Unnest JSON text
  input: {item: [{sku: a, size: {eu: 40}}, {sku: null}, broken, null]}
  steps: "unnest col: item keys: 'sku','size.eu' markLineage: true"
  output:
    item: ['{"sku":"a","size":{"eu":40}}', '{"sku":null}', broken, null]
    item_sku: [a, null, null, null]
    item_size.eu: ['40', null, null, null]
  findings: [1 value of item could not be read as a map]

- title: Flatten and unnest stored values
  input: {id: [1, 2], cites: [[{no: A, n: 1}, {no: B, n: 2}], []]}
  types: {cites: 'ARRAY<STRUCT<no STRING, n INT64>>'}
  steps: |
    flatten col: cites
    unnest col: cites keys: 'no','n'
    drop col: cites
  output: {id: ['1', '1', '2'], no: [A, B, null], n: [1, 2, null]}

- title: Unnest by index, and pluck
  input: {tags: [[a, b, c], [], null], map: [{x: 1, y: [2]}, {}, null]}
  steps: |
    unnest col: tags keys: '[0]','[-1]' pluck: true
    unnest col: map keys: 'x' pluck: true
  output:
    {tags: ['["b"]', '[]', null], '0': [a, null, null], '-1': [c, null, null],
     map: ['{"y":[2]}', '{}', null], x: ['1', null, null]}

- title: Nest
  input: {sku: ['35', null], qty: [2, 3]}
  steps: |
    settype col: qty type: Integer
    nest col: sku,qty as: 'map'
  output:
    sku: ['35', null]
    qty: ['2', '3']
    map: ['{"sku":"35","qty":2}', '{"sku":null,"qty":3}']

- title: Nest stored numbers, and text that needs escapes
  input: {sku: ['say "a"', null], qty: [2, 3]}
  types: {qty: INT64}
  steps: |
    nest col: sku,qty into: array as: 'list'
    nest col: sku,qty as: 'map'
  output:
    sku: ['say "a"', null]
    qty: [2, 3]
    map: ['{"sku":"say \"a\"","qty":2}', '{"sku":null,"qty":3}']
    list: ['["say \"a\"",2]', '[null,3]']

- title: Read an array
  input: {a: [[b, 10, 9, b], [], broken, null]}
  formulas:
    ARRAYLEN(a): [4, 0, null, null]
    ARRAYELEMENTAT(a, 1): ['10', null, null, null]
    ARRAYINDEXOF(a, 'b'): [0, null, null, null]
    ARRAYRIGHTINDEXOF(a, 'b'): [3, null, null, null]
    ARRAYMERGEELEMENTS(a, '-'): [b-10-9-b, '', null, null]
    ARRAYSLICE(a, 1, 3): ['[10,9]', '[]', null, null]
    ARRAYSORT(a): ['[9,10,"b","b"]', '[]', null, null]
    ARRAYUNIQUE([a]): ['["b",10,9]', '[]', null, null]
    PARSEARRAY(a): ['["b",10,9,"b"]', '[]', null, null]

- title: Combine arrays
  input: {a: [[1, 2], [3], null], b: [[2], [], [4]]}
  formulas:
    ARRAYCONCAT([a, b]): ['[1,2,2]', '[3]', '[4]']
    ARRAYINTERSECT([a, b]): ['[2]', '[]', null]
    ARRAYZIP([a, b]): ['[[1,2],[2,null]]', '[[3,null]]', null]
    ARRAYCROSS([a, b]): ['[[1,2],[2,2]]', '[]', null]

- title: Stored arrays stay stored
  input: {a: [[3, 1, 3], []], b: [[1], [2]]}
  types: {a: ARRAY<INT64>, b: ARRAY<INT64>}
  formulas:
    ARRAYSORT(a, descending): [[3, 3, 1], []]
    ARRAYUNIQUE([a, b]): [[3, 1], [2]]
    ARRAYINTERSECT([a, b]): [[1], []]
    ARRAYELEMENTAT(a, -1): [3, null]
    LISTSUM(a): [7, null]

- title: Make an array
  input: {n: [3, 0, null]}
  formulas:
    RANGE(0, n, 1): [[0, 1, 2], [], null]
    ARRAY([n, 'x']): ['["3","x"]', '["0","x"]', '[null,"x"]']

- title: Statistics of an array
  input: {a: [[1, 1, 2.5, x, 3.5], [], null]}
  digits: 4
  formulas:
    LISTSUM(a): [8, null, null]
    LISTAVERAGE(a): [2, null, null]
    LISTMIN(a): [1, null, null]
    LISTMAX(a): [3.5, null, null]
    LISTMODE(a): [1, null, null]
    LISTVAR(a): [1.125, null, null]
    LISTSTDEV(a): [1.061, null, null]

- title: Maps
  input: {m: [{b: 1, a: [2, 3]}, broken, null], k: [[x, y], [x], null], v: [[1], [1, 2], [1]]}
  formulas:
    KEYS(m): [[b, a], null, null]
    FILTEROBJECT(m, 'a'): ['{"a":[2,3]}', null, null]
    PARSEOBJECT(m): ['{"b":1,"a":[2,3]}', null, null]
    ARRAYSTOMAP(k, v, 'rest'): ['{"x":1,"y":null}', '{"x":1,"rest":[2]}', null]
