recipe: |
  pivot col: qty group: shop value: SUM(price)
sql: PIVOT t ON qty USING sum(price) GROUP BY shop
