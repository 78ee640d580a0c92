recipe: |
  pivot col: shop group: day value: SUM(price) limit: 300
sql: PIVOT t ON shop USING sum(price) GROUP BY day
