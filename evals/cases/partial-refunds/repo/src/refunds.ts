import { acquirer } from "./acquirer";
import { db } from "./db";
import { ledger } from "./ledger";

export type PaymentStatus = "authorised" | "captured" | "refunded" | "voided";

export async function refund(paymentId: string, actor: string) {
  return db.transaction(async (tx) => {
    const payment = await tx.payments.lock(paymentId);
    if (payment.status !== "captured") throw new Error("only a captured payment can be refunded");

    const created = await tx.refunds.insert({ paymentId, amount: payment.amount, actor });
    await ledger.post(tx, { from: payment.merchantId, to: "acquirer", amount: payment.amount });
    await tx.payments.update(paymentId, { status: "refunded" });
    await acquirer.queueCredit(tx, payment.captureReference, payment.amount);
    return created;
  });
}
