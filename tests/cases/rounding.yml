- title: Rounding is exact, and halves go up
  input: {x: [2.5, -2.5, 1.005, -1.995, many, null]}
  formulas:
    ROUND(x): [3, -2, 1, -2, null, null]
    ROUND(x, 2): [2.5, -2.5, 1.01, -1.99, null, null]
    FLOOR(x): [2, -3, 1, -2, null, null]
    CEILING(x): [3, -2, 2, -1, null, null]
    TRUNC(x): [2, -2, 1, -1, null, null]
    TRUNC(x, 2): [2.5, -2.5, 1, -1.99, null, null]
    ABS(x): [2.5, 2.5, 1.005, 1.995, null, null]
    -x: [-2.5, 2.5, -1.005, 1.995, null, null]
    SIGN(x): [1, -1, 1, -1, null, null]
  findings: [1 value of x could not be read as a number]

- title: Rounding floats, and to tens
  input: {x: [2.5, -2.5, 0.125], n: [995, -15, 9007199254740993]}
  types: {x: FLOAT64, n: INT64}
  formulas:
    ROUND(x): [3, -2, 0]
    ROUND(x, 2): [2.5, -2.5, 0.13]
    TRUNC(x, 1): [2.5, -2.5, 0.1]
    ROUND(n, -1): [1000, -10, 9007199254740990]
    TRUNC(n, -1): [990, -10, 9007199254740990]
    FLOOR(n): [995, -15, 9007199254740993]

- title: Whole numbers
  input: {n: [4, -3, 0, 1.5, null]}
  formulas:
    ISEVEN(n): [true, false, true, null, null]
    ISODD(n): [false, true, false, null, null]
    LCM(n, 6): [12, 6, 0, null, null]

- title: Powers and logarithms
  input: {x: [100, 1000, 0, -4, many, null]}
  digits: 6
  formulas:
    SQRT(x): [10, 31.6228, 0, null, null, null]
    POW(x, 2): [10000, 1000000, 0, 16, null, null]
    POW(x, -0.5): [0.1, 0.0316228, null, null, null, null]
    EXP(x / 100): [2.71828, 22026.5, 1, 0.960789, null, null]
    LN(x): [4.60517, 6.90776, null, null, null, null]
    LOG(x, 10): [2, 3, null, null, null, null]

- title: A whole logarithm is exact
  formulas:
    LOG(1000): [3]

- title: Angles
  input: {x: [0.5, 2, null]}
  digits: 4
  formulas:
    SIN(x): [0.4794, 0.9093, null]
    COS(x): [0.8776, -0.4161, null]
    TAN(x): [0.5463, -2.185, null]
    ASIN(x): [0.5236, null, null]
    ACOS(x): [1.047, null, null]
    ATAN(x): [0.4636, 1.107, null]
    SINH(x): [0.5211, 3.627, null]
    COSH(x): [1.128, 3.762, null]
    TANH(x): [0.4621, 0.964, null]
    ASINH(x): [0.4812, 1.444, null]
    ACOSH(x): [null, 1.317, null]
    ATANH(x): [0.5493, null, null]
    DEGREES(x * PI()): [90, 360, null]
    RADIANS(x * 90): [0.7854, 3.142, null]

- title: Random numbers
  input: {n: [1, 2, 3, null]}
  formulas:
    RAND() >= 0 && RAND() < 1: [true, true, true, true]
    RAND() == RAND(): [false, false, false, false]
    RAND(7) == RAND(7): [true, true, true, true]
    COUNTDISTINCT(RAND(7)): [4, 4, 4, 4]
    RANDBETWEEN(n, n): [1, 2, 3, null]
    IN(RANDBETWEEN(5, 6), [5, 6]): [true, true, true, true]

- title: Numbers in a format
  input: {x: [1234567.891, -0.5, 0, many, null]}
  formulas:
    "NUMFORMAT(x, '$ #,##0.00')": ['$ 1,234,567.89', -$ 0.50, $ 0.00, null, null]
    "NUMFORMAT(x, '#.#%')": [123456789.1%, -50%, 0%, null, null]
    "NUMFORMAT(x, '000')": ['1234568', '-001', '000', null, null]
    "NUMFORMAT(x, '#,###.##', '.', ',')": ['1.234.567,89', '-0,5', '0', null, null]

- title: Numbers from a format
  input: {price: ['$1,234.50', -$ 2, 3 EUR, null], share: ['12,5 %', 100%, null, null]}
  formulas:
    "NUMVALUE(price, '$#,##0.00')": [1234.5, -2, null, null]
    "NUMVALUE(share, '#.#%', '.', ',')": [0.125, 1, null, null]
  findings: [1 value of price could not be read as a number like]

- title: An exponent format is refused
  steps: "derive value: NUMFORMAT(row, '0.0E0')"
  error: is not a number format that is supported

- title: Equal bins
  input: {age: [10, 19, 20, 40, old, null]}
  steps: "bin options: equalBins col: age bins: 3 as: 'bin'"
  output: {age: ['10', '19', '20', '40', old, null], bin: [0, 0, 1, 2, null, null]}
  findings: [1 value of age could not be read as a number]

- title: Among numbers that are all the same, what is no number still has no bin
  input: {age: [5, null, 5, old]}
  steps: "bin col: age bins: 3 as: 'bin'"
  output: {age: ['5', null, '5', old], bin: [0, null, 0, null]}

- title: Breakpoints that fall would leave a bin empty
  input: {age: [5]}
  steps: "bin options: customBins col: age bins: 65,18"
  error: must rise, but 18 follows 65

- title: Bins with breakpoints and names
  input: {age: [17, 18, 70, null]}
  steps: "bin options: customBins col: age bins: 18,65 binValues: 'minor','adult' default: 'other' as: 'bin'"
  output: {age: ['17', '18', '70', null], bin: [minor, adult, other, other]}

- title: A value that is no number is reported once, however many bins there are
  input: {age: [17, old, 70]}
  steps: "bin options: customBins col: age bins: 18,40,65 as: 'bin'"
  output: {age: ['17', old, '70'], bin: [0, null, 3]}
  findings: [1 value of age could not be read as a number]

- title: Scale
  input: {x: [2, 6, many, null]}
  steps: |
    scale col: x options: zScore as: 'z'
    scale col: x options: minMax as: 'unit'
  output: {x: ['2', '6', many, null], unit: [0, 1, null, null], z: [-1, 1, null, null]}
