- title: A type is a label, so no value changes
  input:
    zip: ['00420', n/a, null]
  steps: "settype col: zip type: Zipcode"
  output:
    zip: ['00420', n/a, null]

- title: A value is valid, mismatched or missing
  input:
    qty: [4, many, null]
  formulas:
    ISVALID(qty, ['Integer']): [true, false, false]
    VALID(qty, 'Integer'): [true, false, false]
    ISMISMATCHED(qty, ['Integer']): [false, true, false]
    IFVALID(qty, ['Integer'], 'fine'): [fine, many, null]
    IFMISMATCHED(qty, ['Integer'], 0): ['4', '0', null]
  findings: []

- title: Text is parsed into a type, and what does not fit is counted
  input:
    qty: ['1', '2.5', many, null]
    flag: ['Yes', 'off', maybe, null]
  formulas:
    PARSEINT(qty): [1, null, null, null]
    PARSEFLOAT(qty): [1, 2.5, null, null]
    PARSEBOOL(flag): [true, false, null, null]
    PARSESTRING(qty): ['1', '2.5', many, null]
  findings:
    - 2 values of qty could not be read as an integer
    - 1 value of qty could not be read as a number
    - 1 value of flag could not be read as true or false

- title: Valid numbers are plain
  input:
    x: ['-12', ' 7 ', '1,000', $5, '1.5', '-4.1e+12', '0x1F', '9223372036854775808', 1e999, NaN, '']
  formulas:
    ISVALID(x, 'Integer'): [true, true, false, false, false, false, false, false, false, false, false]
    ISVALID(x, 'Float'): [true, true, false, false, true, true, false, true, false, false, false]
    ISMISMATCHED(x, 'decimal'): [false, false, true, true, false, false, true, false, true, true, false]
    ISVALID(x, 'String'): [true, true, true, true, true, true, true, true, true, true, false]

- title: Each of the other types
  input:
    bool: [T, 'OFF', '2', null]
    array: ['[1,[2]]', '[1,', '{}', null]
    map: [' {"a":1}', '[]', '{a}', null]
    zip: ['02134', 02134-1000, '2134', null]
    ssn: [123-45-6789, '123456789', 123-45-678, null]
    phone: [(415) 555-0100, +1 415.555.0100, 555-0100, null]
    email: [a.b+c@example.org, a@example, see a@example.org, null]
    card: [4111 1111 1111 1111, '30569309025904', '4111', null]
    state: [ca, New York, Ontario, null]
    gender: [F, male, man, null]
    ip: [192.0.2.1, 256.0.2.1, 192.0.2, null]
    url: ['https://example.org/a?b=1', example.org, not one, null]
    code: ['404', '600', '20', null]
  formulas:
    ISVALID(bool, 'Bool'): [true, true, false, false]
    ISVALID(array, 'Array'): [true, false, false, false]
    ISVALID(map, 'Map'): [true, false, false, false]
    ISVALID(zip, 'Zipcode'): [true, true, false, false]
    ISVALID(ssn, 'SSN'): [true, true, false, false]
    ISVALID(phone, 'Phone'): [true, true, false, false]
    ISVALID(email, 'Emailaddress'): [true, false, false, false]
    ISVALID(card, 'Creditcard'): [true, true, false, false]
    ISVALID(state, 'State'): [true, true, false, false]
    ISVALID(gender, 'Gender'): [true, true, false, false]
    ISVALID(ip, 'Ipaddress'): [true, false, false, false]
    ISVALID(url, 'Url'): [true, true, false, false]
    ISVALID(code, 'Httpcodes'): [true, false, false, false]

- title: A date is valid whichever way round it is meant, and by a descriptor only if it fits
  input:
    d: [04/03/2025, 25.03.2025, 04/03/25, 29/02/2023, '10:30', null]
  formulas:
    ISVALID(d, 'Datetime'): [true, true, true, false, true, false]
    ISVALID(d, ['Datetime', 'dd-mm-yy', 'dd*mm*yyyy']): [true, true, false, false, false, false]
    ISMISMATCHED(d, ['Datetime', 'mm-dd-yy']): [false, true, false, true, true, false]

- title: Stored values are judged too
  types: {n: INT64, x: FLOAT64, d: DATE, tags: ARRAY<STRING>}
  input:
    n: [404, null]
    x: [2.5, 2.0]
    d: [2024-02-29, null]
    tags: [[a], [b]]
  formulas:
    ISVALID(n, 'Float'): [true, false]
    ISVALID(n, 'Httpcodes'): [true, false]
    ISMISMATCHED(x, 'Integer'): [true, false]
    ISVALID(d, 'Datetime'): [true, false]
    ISMISMATCHED(d, 'Integer'): [true, false]
    ISVALID(tags, 'Array'): [true, true]
    PARSEFLOAT(n): [404, null]
    PARSESTRING(x): ['2.5', '2']

- title: A stored column takes another type
  types: {id: INT64, n: INT64, x: FLOAT64, d: DATE, day: INT64}
  input:
    id: [7, null]
    n: [3, null]
    x: [2.5, 2.0]
    d: [2024-02-29, null]
    day: [20170801, null]
  steps: |
    settype col: id,d lockDataType: true type: String
    settype col: n type: Float
    settype col: x type: 'Integer'
    settype col: day type: Datetime
    derive value: MONTH(day) as: 'month'
  output:
    id: ['7', null]
    n: [3, null]
    x: ['2.5', '2']
    d: ['2024-02-29', null]
    day: ['20170801', null]
    month: [8, null]

- title: A String is compared as text
  input:
    code: [9, 10]
  steps: "settype col: code type: String"
  formulas:
    code < '5': [false, true]

- title: A decimal mark settles what a comma means, and outlasts a plain settype
  input:
    a: ['1,234', '1.000,5']
    b: ['1,234', x]
  steps: |
    settype col: a type: Float decimalMark: ','
    settype col: a type: Float
    settype col: b type: Integer decimalMark: '.'
  formulas:
    PARSEFLOAT(a): [1.234, 1000.5]
    PARSEINT(b): [1234, null]
    ISVALID(a, 'Float'): [true, true]
    ISVALID(b, 'Integer'): [true, false]

- title: Datetime descriptors, in the old spelling and the new
  input:
    a: [02/01/2020, 2-1-2020]
    b: ['02 Jan 20', 02/01/20]
    c: ['2020-01-02T15:04:05.678+01:00', '2020-01-02']
    d: ['3:04PM', '15:04']
  steps: |
    settype col: a type: 'Datetime','mm-dd-yy','mm*dd*yyyy'
    settype col: b type: Datetime datetimeType: 'dd-mm-yy','dd*shortMonth*yy'
    settype col: c type: 'Datetime','yy-mm-dd hh:mm:ss','yyyy*mm*dd*HH:MM:SS.sssX'
    settype col: d type: 'Datetime','hh:mm:ss','hh:MMa'
  formulas:
    PARSEDATE(a): [2020-02-01, 2020-02-01]
    PARSEDATE(b): [2020-01-02, null]
    PARSEDATE(c): [2020-01-02 14:04:05.678Z, null]
    PARSEDATE(d): [!time '15:04:00', null]

- title: An unknown type
  steps: "settype col: row type: Intger"
  error: Integer

- title: A format for a type that has none
  formulas: {"ISVALID(row, ['Integer', 'dd/MM/yyyy'])": []}
  error: Only Datetime takes a format

- title: A decimal mark for a type that has none
  steps: "settype col: row type: String decimalMark: ','"
  error: is for the types Integer and Float

- title: Day first, and a format as well
  steps: "settype col: row type: Datetime,'MM/dd/yyyy' dayFirst: true"
  error: when no format is stated

- title: One column in brackets is that column
  input: {a: [x, null]}
  formulas:
    IFMISSING([a], 'none'): [x, none]
    IFMISMATCHED([a], 'Integer', 'bad'): [bad, null]
    UPPER([a]): [X, null]
