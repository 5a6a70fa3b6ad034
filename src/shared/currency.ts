/** Quoted in hundredths of their currency. Case matters: `GBp` is pence, `GBP` pounds. */
export const HUNDREDTHS: Record<string, string> = { GBp: 'GBP', GBX: 'GBP', ZAc: 'ZAR', ILA: 'ILS' };

/** The currency behind a price's unit, and what one such unit is worth in it. */
export function inWholeUnits(unit: string | null): { currency: string | null; worth: string } {
  const whole = HUNDREDTHS[unit ?? ''];
  return whole ? { currency: whole, worth: '0.01' } : { currency: unit, worth: '1' };
}

/** In capitals, which must not turn pence into pounds. */
export const currencyAsTyped = (text: string): string => (text === 'GBp' ? 'GBX' : text.toUpperCase());
