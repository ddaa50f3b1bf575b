CREATE TABLE refunds (
    id          uuid PRIMARY KEY,
    payment_id  uuid NOT NULL REFERENCES payments (id),
    minor       bigint NOT NULL CHECK (minor > 0),
    currency    char(3) NOT NULL,
    actor       text NOT NULL,
    created_at  timestamptz NOT NULL DEFAULT now()
);

CREATE UNIQUE INDEX refunds_payment_id ON refunds (payment_id);
