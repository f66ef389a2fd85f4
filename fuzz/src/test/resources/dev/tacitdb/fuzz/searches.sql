SELECT s FROM a WHERE id BETWEEN 1 AND 9 ORDER BY id LIMIT 3
SELECT a.s, sum(m) FROM a JOIN b ON a.id = b.n WHERE b.id IN (1, 2) GROUP BY a.s
SELECT count(*) FROM a, b, c, e WHERE a.id = b.n AND c.id = a.n AND e.id = c.id AND f > a.n AND e.s = 'x'
SELECT a.n, rank() OVER (PARTITION BY a.n ORDER BY m) FROM a FULL JOIN b ON a.id = b.n WHERE NOT EXISTS (SELECT 1 FROM c WHERE c.id = a.n)
SELECT /*+ Leading((b a)) */ m FROM a JOIN b ON a.id = b.n UNION SELECT p FROM (VALUES (1), (2)) AS w (p) LEFT JOIN e ON p = id
SELECT max(x.n) FROM e x JOIN e y ON x.id = y.id WHERE y.s = 'x' GROUP BY x.s ORDER BY 1
