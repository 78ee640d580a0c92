- title: Group and aggregate
  input: {store: [b, a, b, null, a], qty: [1, 2, 10, 4, many]}
  steps: "groupby group: store value: SUM(qty),COUNT(),AVERAGE(qty) type: agg"
  output: {store: [b, a, null], sum_qty: [11, 2, 4], row_count: [2, 2, 1], average_qty: [5.5, 2, 4]}
  findings: [1 value of qty could not be read as a number]

- title: A formula of aggregates, under the old verb
  input: {store: [a, a, b], price: [0.1, 0.2, null]}
  steps: "aggregate group: store value: MAX(price) - MIN(price),SUM(price) as: 'spread','total'"
  output: {store: [a, b], spread: [0.1, null], total: [0.3, null]}

- title: With no value, the different groups
  input: {a: [x, y, x], b: [1, 2, 3]}
  steps: "groupby group: a"
  output: {a: [x, y]}

- title: Aggregates as new columns
  input: {a: [x, y, x], b: [1, 2, 3]}
  steps: "groupby group: a value: SUM(b),MEDIAN(b) type: flatAgg"
  output: {a: [x, y, x], b: ['1', '2', '3'], sum_b: [4, 2, 4], median_b: [2, 2, 2]}

- title: A bare column is refused
  input: {a: [x], b: [1]}
  steps: "groupby group: a value: b"
  error: b has many values in a group

- title: Counts
  input: {tag: [a, a, b, null], keep: [true, false, true, true]}
  formulas:
    COUNT(): [4, 4, 4, 4]
    COUNTA(tag): [3, 3, 3, 3]
    COUNTDISTINCT(tag): [2, 2, 2, 2]
    COUNTIF(tag == 'a'): [2, 2, 2, 2]
    COUNTAIF(tag, keep): [2, 2, 2, 2]
    COUNTDISTINCTIF(tag, !keep): [1, 1, 1, 1]

- title: Statistics
  input: &numbers {x: [10, 2, 2, 6, many, null], y: [5, 1, 1, 3, 9, 9]}
  digits: 4
  steps: |
    groupby value: MIN(x),MAX(x),MODE(x),MEDIAN(x),STDEV(x),VAR(x),STDEVSAMP(x),VARSAMP(x)
  output:
    {min_x: [2], max_x: [10], mode_x: [2], median_x: [4], stdev_x: [3.317], var_x: [11],
     stdevsamp_x: [3.83], varsamp_x: [14.67]}

- title: Ranks and percentiles
  input: *numbers
  steps: |
    groupby value: KTHLARGEST(x, 4),KTHLARGESTUNIQUE(x, 4),PERCENTILE(x, 90),QUARTILE(x, 3)
  output: {kthlargest_x: [2], kthlargestunique_x: [null], percentile_x: [8.8], quartile_x: [7]}

- title: The approximate ones are exact
  input: *numbers
  steps: |
    groupby value: APPROXIMATEMEDIAN(x),APPROXIMATEPERCENTILE(x, 90, 1),APPROXIMATEQUARTILE(x, 3)
  output: {approximatemedian_x: [4], approximatepercentile_x: [8.8], approximatequartile_x: [7]}

- title: Two columns
  input: *numbers
  digits: 4
  steps: "groupby value: CORREL(x, y),COVAR(x, y),COVARSAMP(x, y)"
  output: {correl_x: [1], covar_x: [5.5], covarsamp_x: [7.333]}

- title: Lists
  input: {tag: [null, b, a, b], keep: [true, false, true, true]}
  steps: "groupby value: ANY(tag),LIST(tag),UNIQUE(tag),ANYIF(tag, keep),LISTIF(tag, 1, keep)"
  output: {any_tag: [b], list_tag: [[b, a, b]], unique_tag: [[b, a]], anyif_tag: [a], listif_tag: [[a]]}
  findings: [had to be cut at the limit of 1]

- title: Totals under a condition
  input: *numbers
  steps: |
    groupby value: SUMIF(x, y < 5),AVERAGEIF(x, y > 1),MINIF(x, y > 1),MAXIF(x, y < 5),MODEIF(x, y > 1)
  output: {sumif_x: [10], averageif_x: [8], minif_x: [6], maxif_x: [6], modeif_x: [6]}

- title: Spread and ranks under a condition
  input: *numbers
  digits: 4
  steps: |
    groupby value: STDEVIF(x, y > 1),VARIF(x, y > 1),STDEVSAMPIF(x, y > 1),VARSAMPIF(x, y > 1),
      KTHLARGESTIF(x, 2, y < 5),KTHLARGESTUNIQUEIF(x, 3, y < 5)
  output:
    {stdevif_x: [2], varif_x: [4], stdevsampif_x: [2.828], varsampif_x: [8], kthlargestif_x: [2],
     kthlargestuniqueif_x: [null]}

- title: Dates
  input: &dates {d: ['May 3, 2024', '2024-01-09', '2024-05-03', soon, null], n: [1, 2, 3, 4, 5]}
  steps: |
    groupby value: MINDATE(d),MAXDATE(d),MODEDATE(d),KTHLARGESTDATE(d, 2),KTHLARGESTUNIQUEDATE(d, 2)
  output:
    {mindate_d: [2024-01-09], maxdate_d: [2024-05-03], modedate_d: [2024-05-03],
     kthlargestdate_d: [2024-05-03], kthlargestuniquedate_d: [2024-01-09]}

- title: Dates under a condition
  input: *dates
  steps: |
    groupby value: MINDATEIF(d, n > 2),MAXDATEIF(d, n == 2),MODEDATEIF(d, n > 1),
      KTHLARGESTDATEIF(d, 2, n > 1),KTHLARGESTUNIQUEDATEIF(d, 2, n != 2)
  output:
    {mindateif_d: [2024-05-03], maxdateif_d: [2024-01-09], modedateif_d: [2024-01-09],
     kthlargestdateif_d: [2024-01-09], kthlargestuniquedateif_d: [null]}

- title: An aggregate mixes with a row's own values
  input: {id: [4, null, 7], team: [a, a, b]}
  steps: "set col: id value: IFMISSING($col, MAX(id) + 1) group: team"
  output: {id: ['4', '5', '7'], team: [a, a, b]}

- title: Remove repeated rows
  input: {a: [x, X, x, null, null], b: [1, 1, 1, 2, 2]}
  steps: deduplicate
  output: {a: [x, X, null], b: ['1', '1', '2']}

- title: Pivot
  input: {store: [s, n, s, s], item: [P2, P10, P2, null], qty: [1, 2, 3, 4]}
  steps: "pivot col: item group: store value: SUM(qty),COUNT() limit: 50"
  output:
    {store: [s, n], sum_qty_null: [4, null], row_count_null: [1, 0], sum_qty_P10: [null, 2],
     row_count_P10: [0, 1], sum_qty_P2: [4, null], row_count_P2: [2, 0]}

- title: A pivot of many values
  input:
    store: [s, s, s, s, s, s, s, s, s, s, s, s, s, s, s, s, s, n, n, n, n]
    item: [a, b, c, d, e, f, g, h, i, j, k, l, m, o, p, q, é😀, é😀, null, b, b]
    qty: [1, 2, null, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21]
  steps: |
    pivot col: item group: store value: SUM(qty),COUNT(),LIST(qty)
    select col: store, sum_qty_null, sum_qty_b, sum_qty_c, row_count_c, {sum_qty_é😀}, list_qty_b
  output:
    {store: [s, n], sum_qty_null: [null, 19], sum_qty_b: [2, 41], sum_qty_c: [null, null],
     row_count_c: [1, 0], sum_qty_é😀: [17, 18], list_qty_b: [['2'], ['20', '21']]}

- title: A pivot keeps apart headings whose parts run together alike
  input: {a: ['1:x', ''], b: ['', '1:x'], qty: [1, 2]}
  steps: "pivot col: a, b value: SUM(qty) as: 'second', 'first'"
  output: {second: [2], first: [1]}

- title: A pivot with no column to spread takes its names too
  input: {store: [s, n, s], qty: [1, 2, 3]}
  steps: "pivot group: store value: SUM(qty) as: 'total'"
  output: {store: [s, n], total: [4, 2]}

- title: A pivot past its limit says so
  input: {item: [a, b, c]}
  steps: "pivot col: item value: COUNT() limit: 2"
  error: item has more than 2 different values

- title: A pivot with stated values reports the others
  input: {item: [a, b, a]}
  steps: "pivot col: item value: COUNT() values: 'a','z'"
  output: {row_count_a: [2], row_count_z: [0]}
  findings: [1 value of item had no column]

- title: A pivot's stated values need a column
  steps: "pivot value: COUNT() values: 'a'"
  error: '`values:` lists values of `col:`'

- title: A pivot of no rows and no group has no columns to make
  input: {item: [a]}
  steps: |
    delete row: item == 'a'
    pivot col: item value: COUNT()
  error: list the columns' values in `values:`

- title: A pivot of no rows makes the columns that are stated
  input: {item: [a]}
  steps: |
    delete row: item == 'a'
    pivot col: item value: COUNT() values: 'a'
  output: {row_count_a: [0]}

- title: Unpivot
  input: {id: [1, 2], jan: [5, null], feb: [6, 7]}
  steps: "unpivot col: jan~feb groupEvery: 1"
  output: {id: ['1', '1', '2', '2'], key: [jan, feb, jan, feb], value: ['5', '6', null, '7']}

- title: Values to columns
  input: {size: [S, L, null]}
  steps: "valuestocols col: size value: 1 default: 0"
  output: {size: [S, L, null], L: [0, 1, 0], S: [1, 0, 0]}

- title: An aggregate in quotes is refused
  steps: "groupby value: 'SUM(row)'"
  error: takes no quotes
