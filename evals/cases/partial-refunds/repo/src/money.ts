export const EXPONENT = { EUR: 2, GBP: 2, SEK: 2, USD: 2, JPY: 0, ISK: 0 } as const;

export type Currency = keyof typeof EXPONENT;

export interface Money {
  minor: number;
  currency: Currency;
}

export function format({ minor, currency }: Money, locale: string): string {
  const major = minor / 10 ** EXPONENT[currency];
  return new Intl.NumberFormat(locale, { style: "currency", currency }).format(major);
}

export function subtract(a: Money, b: Money): Money {
  if (a.currency !== b.currency) throw new Error("currencies differ");
  return { minor: a.minor - b.minor, currency: a.currency };
}
