- title: Dates in mixed spellings are brought to one
  input:
    exam: [06/13/2024, 'April 10, 2023', 01 May 22, 2024-08-02, 04/03/2025, soon, null]
  steps: "dateformat col: exam type: custom format: 'yyyy-MM-dd'"
  output:
    exam: ['2024-06-13', '2023-04-10', '2022-05-01', '2024-08-02', '2025-04-03', null, null]
  findings: [1 value of exam could not be read as a date]

- title: Text is read by the first format that it fits
  input:
    d: [04/03/2025, 03/25/2025, 04/03/25, 2025-03-04, null]
  formulas:
    PARSEDATE(d, ['dd/MM/yyyy', 'MM/dd/yyyy']): [2025-03-04, 2025-03-25, null, null, null]
  findings: [2 values of d could not be read as a date]

- title: The usual spellings of one day
  input:
    d: [' 2024-09-03 ', 2024/9/3, 2024.09.03, '20240903', 2024-Sep-03, 3 SEPTEMBER 2024, 03-sep-24,
        03SEP2024, 'Sept. 3rd, 2024', 'Tuesday, 3rd of September 2024', "Tue Sep  3 '24",
        "3\u00a0Sep\u00a02024", 3. 9. 2024, 3-9-24, 13.9.24]
  formulas:
    PARSEDATE(d): [2024-09-03, 2024-09-03, 2024-09-03, 2024-09-03, 2024-09-03, 2024-09-03, 2024-09-03,
        2024-09-03, 2024-09-03, 2024-09-03, 2024-09-03, 2024-09-03, 2024-09-03, 2024-09-03, 2024-09-13]
  findings: []

- title: What only resembles a date is not one
  input:
    d: ['2023-02-29', 31/04/2024, '2024-13-01', 3 Marble 2024, May 2024, 'May 5 10:13:22', '20120000',
        '0000-01-01', '2024-01-01 24:00:00', 1 May 2024 3, '1 May 2024 13:00 pm', '1 May 2024 10:00 EST',
        2024-01-015, infinity, ' ']
  formulas:
    YEAR(d): [null, null, null, null, null, null, null, null, null, null, null, null, null, null, null]
  findings: [14 values of d could not be read as a date]

- title: One time, in the last row, keeps the times of the column
  input:
    d: [2024-03-01, 1 March 2024, '1 March 2024 at 3pm']
  formulas:
    PARSEDATE(d): [2024-03-01 00:00:00, 2024-03-01 00:00:00, 2024-03-01 15:00:00]

- title: Times as people write them
  input:
    d: ['2024-03-01T09:05:07.25', '2024-03-01 9:05', '3/13/2024 12:05 AM', 'Mar 1, 2024, 12:05:07 p.m.',
        20240301T090507, 'Fri Mar  1 09:05:07 2024', '2024-03-01 09:05:07,123456789']
  formulas:
    PARSEDATE(d): [2024-03-01 09:05:07.25, 2024-03-01 09:05:00, 2024-03-13 00:05:00, 2024-03-01 12:05:07,
        2024-03-01 09:05:07, 2024-03-01 09:05:07, 2024-03-01 09:05:07.123456]

- title: A time with a zone is brought to UTC
  input:
    d: ['2024-03-01T09:00:00Z', '2024-03-01T01:00:00+05:30', 'Fri, 01 Mar 2024 21:00:00 -0330',
        '2024-03-01 09:00 GMT+2', '2024-03-01 09:00:00 UTC', '9999-12-31T23:00:00-05:00']
  formulas:
    PARSEDATE(d): [2024-03-01 09:00:00Z, 2024-02-29 19:30:00Z, 2024-03-02 00:30:00Z, 2024-03-01 07:00:00Z,
        2024-03-01 09:00:00Z, null]

- title: A column of times of day
  input:
    t: ['9:05', '11:59:59 PM', 3pm, '25:00', null]
  formulas:
    PARSEDATE(t): [!time '09:05:00', !time '23:59:59', !time '15:00:00', null, null]
    t > '10:00': [false, true, true, null, null]
    YEAR(t): [null, null, null, null, null]

- title: Two-digit years fall in the hundred years that start 80 years before the run
  input:
    d: [1 Jan 45, 31 Dec 44, 29 Feb 00]
  formulas:
    YEAR(d): [1945, 2044, 2000]

- title: Day and month do not swap within a column, wherever the telling row is
  input:
    last: [04/03/2025, 25/03/2025]
    first: [25/03/2025, 04/03/2025]
  formulas:
    PARSEDATE(last): [2025-03-04, 2025-03-25]
    PARSEDATE(first): [2025-03-25, 2025-03-04]

- title: ISO dates are never flipped
  input:
    found: [2025-02-07, 2025/2/7, 25/03/2025, 04/03/2025]
    stated: [2025-02-07, 2025/2/7, 03/25/2025, 04/03/2025]
  steps: "settype col: stated type: Datetime dayFirst: true"
  formulas:
    PARSEDATE(found): [2025-02-07, 2025-02-07, 2025-03-25, 2025-03-04]
    PARSEDATE(stated): [2025-02-07, 2025-02-07, null, 2025-03-04]

- title: Dates that each have one meaning raise no question
  input:
    d: [25/03/2025, 03/26/2025, 05/05/2025]
  formulas:
    PARSEDATE(d): [2025-03-25, 2025-03-26, 2025-05-05]

- title: Dates that could be either way round
  input:
    shipped: [04/03/2025, 2025-03-25]
  formulas: {MONTH(shipped): []}
  error: In shipped, day and month of '04/03/2025' could be either way round. State the format

- title: An impossible date is no evidence
  input:
    shipped: [04/03/2025, 30/02/2025]
  formulas: {MONTH(shipped): []}
  error: could be either way round

- title: Evidence for both orders
  input:
    shipped: [04/03/2025, 25/03/2025, 03/26/2025]
  formulas: {MONTH(shipped): []}
  error: "'25/03/2025' has the day first, and '03/26/2025' the month"

- title: A constant that could be either way round
  formulas: {"MONTH('04/03/2025')": []}
  error: Write it as yyyy-MM-dd

- title: A constant that is no date
  formulas: {"MONTH('soon')": []}
  error: A date is needed here, and 'soon' is not one

- title: The order can be stated to dateformat, as formats or for all spellings
  input:
    a: [04/03/2025, 4 March 2025, 04/03/25]
    b: [04/03/2025, 4 March 2025, 04/03/25]
    c: [04/03/2025, 25/03/2025, 04/03/25]
  steps: |
    dateformat col: a format: 'yyyy-MM-dd' inputFormats: 'dd/MM/yyyy','d MMMM yyyy'
    dateformat col: b format: 'yyyy-MM-dd' dayFirst: true
    dateformat col: c format: 'yyyy-MM-dd' dayFirst: false
  output:
    a: ['2025-03-04', '2025-03-04', null]
    b: ['2025-03-04', '2025-03-04', '2025-03-04']
    c: ['2025-04-03', null, '2025-04-03']

- title: A formatted column remembers its format
  input:
    d: [2025-03-04, 2025-01-12]
  steps: |
    dateformat col: d type: custom format: 'dd/MM/yyyy'
    settype col: d type: Datetime
  formulas:
    d: [04/03/2025, 12/01/2025]
    MONTH(d): [3, 1]
    d > '01/02/2025': [true, false]
    d == '4/3/2025': [true, false]
    d == '2025-01-12': [false, true]

- title: Untyped dates are compared as dates, and versions as text
  input:
    d: [9 May 2024, 'June 10, 2023 10:00']
    version: [1.2.10, 1.10.11]
  formulas:
    d > '2024-01-01': [true, false]
    d == DATE(2024, 5, 9): [true, false]
    version > '1.2.11': [false, false]

- title: Stated formats with packed digits, words, days of the year and mixed alphabets
  input:
    d: ['01022024', '1022024', 2024-060, 2023-366, Mar 2024, "day 5 of May '24", '2024-03-01 10:20:30']
  formulas:
    PARSEDATE(d, 'ddMMyyyy'): [2024-02-01, null, null, null, null, null, null]
    PARSEDATE(d, ['yyyy-DDD', 'MMM yyyy']): [null, null, 2024-02-29, null, 2024-03-01, null, null]
    PARSEDATE(d, "'day' d 'of' MMMM ''yy"): [null, null, null, null, null, 2024-05-05, null]
    PARSEDATE(d, 'yyyy-MM-dd HH:MM:SS'): [null, null, null, null, null, null, 2024-03-01 10:20:30]

- title: Minutes in place of the month
  formulas: {"DATEFORMAT(NOW(), 'yyyy-mm-dd')": []}
  error: mm is minutes

- title: A format in strftime's codes
  formulas: {"DATEFORMAT(NOW(), '%Y-%m-%d')": []}
  error: Formats are spelt like 'yyyy-MM-dd

- title: A time in strftime's codes, whose letters all mean something here
  formulas: {"DATEFORMAT(NOW(), '%H:%M')": []}
  error: Formats are spelt like 'yyyy-MM-dd

- title: Reading by strftime's codes
  input: {d: [1 Mar 2024]}
  formulas: {"PARSEDATE(d, '%-d %b %Y')": []}
  error: Formats are spelt like 'yyyy-MM-dd

- title: A per cent sign as a separator or in quotes
  input: {d: [2024-03-01]}
  formulas:
    DATEFORMAT(d, 'd%M%yyyy'): [1%3%2024]
    DATEFORMAT(d, "'%d' yyyy"): ['%d 2024']

- title: The day of the year in place of the day
  formulas: {"DATEFORMAT(NOW(), 'YYYY-MM-DD')": []}
  error: D is the day of the year

- title: A letter that stands for nothing
  formulas: {"DATEFORMAT(NOW(), 'yyyy Q')": []}
  error: Q stands for nothing

- title: A format with no year cannot be read by
  formulas: {"PARSEDATE(row, 'dd/MM')": []}
  error: It needs a year and a month

- title: A preset whose format is not known
  steps: "dateformat col: row type: ddmmcommondate"
  error: The preset 'ddmmcommondate' is not supported
