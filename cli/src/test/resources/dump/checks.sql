SELECT id, token, name, email, country, tier, born, active::text, referrer, joined AT TIME ZONE 'UTC' FROM customer ORDER BY id
SELECT id, sku, title, price, stock, weight::float8, rating, thumbnail, lead_time, cut_off FROM product ORDER BY id
SELECT * FROM "Order" ORDER BY id
SELECT order_id, position, product, quantity, round(discount, 2) FROM order_line ORDER BY 1, 2
SELECT * FROM ranking ORDER BY place
SELECT * FROM contact ORDER BY address
INSERT INTO customer (name) VALUES ('New') RETURNING id, country, tier, active::text, (token IS NOT NULL)::text
INSERT INTO product (sku, title) VALUES ('NEW', 'New') RETURNING id, price, stock, lead_time, cut_off
INSERT INTO "Order" (customer) VALUES (4) RETURNING id, invoice, status, due - placed::date
INSERT INTO audit ("user") VALUES ('x') RETURNING id
INSERT INTO product (id, sku, title) VALUES (1, 'OWN', 'Own key') RETURNING id
UPDATE product SET sku = 'TEA-1' WHERE id = 101 RETURNING id
UPDATE customer SET tier = 'gold' WHERE id = 1 RETURNING id
UPDATE customer SET email = 'none' WHERE id = 1 RETURNING id
UPDATE "Order" SET status = 'lost' RETURNING id
DELETE FROM customer WHERE id = 2 RETURNING id
DELETE FROM "Order" WHERE id = 1 RETURNING id
SELECT count(*) FROM order_line
