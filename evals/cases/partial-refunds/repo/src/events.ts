import { createHmac, randomUUID } from "node:crypto";

import type { Tx } from "./db";

export type EventType = "payment.authorised" | "payment.captured" | "payment.refunded" | "payout.sent";

const RETRY_MINUTES = [1, 5, 30, 120, 720];

export async function emit(tx: Tx, merchantId: string, type: EventType, data: object) {
  await tx.outbox.insert({ id: randomUUID(), merchantId, type, data, attempts: 0 });
}

export function sign(secret: string, body: string, timestamp: number): string {
  return createHmac("sha256", secret).update(`${timestamp}.${body}`).digest("hex");
}

export function nextAttempt(attempts: number, now: Date): Date | null {
  const minutes = RETRY_MINUTES[attempts];
  return minutes === undefined ? null : new Date(now.getTime() + minutes * 60_000);
}
