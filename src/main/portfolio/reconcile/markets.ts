export interface Market {
  country: string;
  /** Yahoo's, with the main market's first. */
  endings: string[];
  currency: string;
}

export const MARKETS: Market[] = [
  'US USD ',
  'IN INR .NS .BO',
  'GB GBP .L',
  'DE EUR .DE .F',
  'FR EUR .PA',
  'NL EUR .AS',
  'ES EUR .MC',
  'IT EUR .MI',
  'FI EUR .HE',
  'CH CHF .SW',
  'SE SEK .ST',
  'DK DKK .CO',
  'NO NOK .OL',
  'CA CAD .TO .V',
  'AU AUD .AX',
  'JP JPY .T',
  'HK HKD .HK',
  'KR KRW .KS .KQ',
  'SG SGD .SI',
].map((line) => {
  const [country = '', currency = '', ...endings] = line.split(' ');
  return { country, currency, endings };
});

export const HOME_MARKETS: Record<string, string> = { USD: 'US', INR: 'IN', GBP: 'GB' };

/** The market that a symbol's ending names. A symbol with no ending names none. */
export function marketByEnding(symbol: string): Market | undefined {
  const ending = /\.[A-Z]+$/.exec(symbol.toUpperCase())?.[0];
  return ending ? MARKETS.find(({ endings }) => endings.includes(ending)) : undefined;
}
