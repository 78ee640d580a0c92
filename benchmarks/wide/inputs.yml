# Each input is saved from a query, with COPY's `options`, or by a script that is given `rows`.

orders.csv:
  sql: >
    SELECT i AS id, 'shop ' || hash(i, 1) % 300 AS shop, 1 + hash(i, 2) % 40 AS qty,
    (hash(i, 3) % 900000 / 100)::DECIMAL(9, 2) AS price,
    DATE '2015-01-01' + (hash(i, 4) % 3650)::INTEGER AS day,
    ' Item-' || md5(i::TEXT)[:9] || ' no ' || hash(i, 5) % 9999 AS note,
    'https://shop' || i % 977 || '.example.com/p/' || i AS url,
    to_json([i % 7, i % 11, i % 13])::TEXT AS tags
    FROM range($rows) AS numbers(i)

orders.csv.gz: {sql: FROM orders}
orders.tsv: {sql: FROM orders, options: "(DELIMITER '\t')"}
orders.json: {sql: FROM orders, options: (ARRAY)}
orders.jsonl: {sql: FROM orders}
orders.parquet: {sql: FROM orders}

orders.xlsx:
  python: |
    import duckdb
    frame = duckdb.sql("FROM '../orders.csv' LIMIT 100000").df()
    no_links = {"options": {"strings_to_urls": False}}  # a sheet holds only 65,530
    frame.to_excel("orders.xlsx", index=False, engine="xlsxwriter", engine_kwargs=no_links)

orders.log:
  sql: SELECT concat_ws(' ', day, url, note) FROM orders
  options: (HEADER false)

messy.csv:
  sql: >
    SELECT * REPLACE (CASE id % 50 WHEN 1 THEN NULL WHEN 2 THEN 'many' ELSE qty::TEXT END AS qty)
    FROM orders

repeats.csv:
  sql: FROM orders WHERE id % 10 > 0 UNION ALL FROM orders WHERE id % 10 = 1

packed.csv:
  sql: >
    SELECT id, format('shop={};qty={};day={}', shop, qty, day) AS pairs,
    to_json({shop: shop, size: {qty: qty}}) AS item FROM orders

nested.jsonl:
  sql: >
    SELECT id, {name: shop, site: {url: url}} AS seller,
    [{sku: 'p' || n, qty: qty + n, price: price} FOR n IN range(1 + id % 3)] AS items FROM orders

shops.csv:
  sql: SELECT 'shop ' || i AS shop, 'city ' || i % 40 AS city FROM range(300) AS numbers(i)

target.csv:
  sql: SELECT day, id, shop, price, qty, 'none' AS coupon FROM orders LIMIT 100

long.csv:
  sql: SELECT id, repeat(note, 400) AS note FROM orders WHERE id % 100 = 0

wide.csv:
  python: |
    import duckdb
    columns = ", ".join(f"qty + {n} AS c{n}" for n in range(1000))
    duckdb.sql(f"SELECT {columns} FROM '../orders.csv' WHERE id % 100 = 0").write_csv("wide.csv")

many:
  sql: SELECT *, id % 5000 AS part FROM orders WHERE id < 100000 ORDER BY part
  options: (FORMAT csv, PARTITION_BY part, WRITE_PARTITION_COLUMNS)

clients.csv:
  python: |
    from pathlib import Path
    from samples import bank
    bank.write_target(Path("clients.csv"), rows)

model:
  python: |
    from pathlib import Path
    from kedro_dataprep.plans.prediction import store
    from samples import bank
    folder = Path("model").resolve()
    bank.write_target(folder / "training.csv", 5000)
    store.model_for(str(folder / "training.csv"), "Deposit", [], str(folder))

export:
  python: |
    from pathlib import Path
    from tests.importer.test_invented_exports import PETS, archive, column, flow, step, text
    Path("export").mkdir()
    Path("export/pets.csv").write_text(PETS)
    steps = [step("Derive", value=column("kind"), **{"as": text(f"c{n}")}) for n in range(100)]
    archive(Path("export"), flow(*steps))

events.csv:
  sql: >
    SELECT id, shop, strftime(day + to_seconds(hash(id) % 86400), '%d/%m/%Y %H:%M:%S') AS seen, url
    FROM orders

staff.csv:
  sql: SELECT 'shop ' || i // 2 AS shop, 'clerk ' || i AS clerk FROM range(600) AS numbers(i)
