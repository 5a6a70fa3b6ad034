import { DAY_MS } from '../../../../shared/time';
import { percentChange, sum } from '../../../analysis/statistics';
import { COINGECKO, COINGECKO_CREDIT, loadSupply, type Supply } from '../../../sources/coins/coingecko';
import {
  DEFILLAMA,
  loadChainValue,
  loadFees,
  loadProtocolValue,
  loadStablecoins,
  type DailyDollars,
} from '../../../sources/coins/defillama';
import { coinIds } from '../../../sources/coins/ids';
import type { Found, Web } from '../../../sources/web/web';
import { reading, type FactDraft, type FactSheet } from '../../fact-sheet';
import type { DeskRequest } from '../desk';

const DAYS = 30;
const CURRENT_FOR_MS = 4 * DAY_MS;
const UNKNOWN_COIN = {
  missing: 'Rostrum looks up only the best-known coins, since tokens can share a code.',
};
const NO_CHAIN = { missing: 'Rostrum follows no chain or protocol for this coin.' };
const NO_ROWS = `${DEFILLAMA.name} has no recent figures for it.`;

const inDollars = (id: string, label: string, value: number | null, needs?: string): FactDraft =>
  reading(id, `${label} in USD`, value, 'amount', { unit: 'USD', needs });

const changeOf = (before: number | null, now: number | null): number | null =>
  before && now !== null ? percentChange(before, now) : null;

function addSupply(sheet: FactSheet, found: Found<Supply>, unit: string): void {
  if ('missing' in found) return sheet.lack('Supply', found.missing);
  const { circulating, most } = found.value;
  sheet.add({ source: COINGECKO_CREDIT, knownAtMs: found.fetchedAt }, [
    reading('supply.circulating', 'Circulating supply', circulating, 'amount', {
      unit,
      needs: `${COINGECKO.name} gives none.`,
    }),
    reading('supply.max', 'Maximum supply', most, 'amount', {
      unit,
      needs: `${COINGECKO.name} gives none, as for a coin with no limit.`,
    }),
    reading(
      'supply.issued',
      'Share of the maximum in circulation',
      circulating && most && circulating <= most ? (circulating / most) * 100 : null,
      'percent',
    ),
  ]);
}

/** The figure of so many days before the newest; null if that day has none. */
type DaysBack = (days: number) => number | null;

const valueLockedFacts = (at: DaysBack): FactDraft[] => [
  inDollars('tvl', 'Value locked', at(0)),
  reading('tvl.change', `${DAYS}-day change in value locked`, changeOf(at(DAYS), at(0)), 'percent'),
];

function feeFacts(at: DaysBack): FactDraft[] {
  const totalFrom = (back: number): number | null => {
    const days = Array.from({ length: DAYS }, (_, day) => at(back + day));
    return days.every((fees) => fees !== null) ? sum(days) : null;
  };
  const [now, before] = [totalFrom(0), totalFrom(DAYS)];
  return [
    inDollars('fees', `${DAYS}-day fees`, now, `${DEFILLAMA.name} lacks some of the days.`),
    reading('fees.change', `Change in ${DAYS}-day fees`, changeOf(before, now), 'percent'),
  ];
}

function stablecoinFacts(at: DaysBack): FactDraft[] {
  const [now, before] = [at(0), at(DAYS)];
  return [
    inDollars('stablecoins', 'All stablecoins', now),
    inDollars(
      'stablecoins.flow',
      `${DAYS}-day stablecoin flow`,
      now !== null && before ? now - before : null,
    ),
    reading('stablecoins.change', `${DAYS}-day change in stablecoins`, changeOf(before, now), 'percent'),
  ];
}

/** A coin's supply, the use of its chain, and the money that waits in stablecoins. It never fails. */
export async function addOnChain(
  sheet: FactSheet,
  { instrument, asOfMs }: DeskRequest,
  web: Web,
): Promise<void> {
  const [code = ''] = instrument.symbol.split(/[/-]/);
  const ids = coinIds(code);
  const { chain, protocol } = ids ?? {};
  const name = chain ?? protocol;
  const none = ids ? NO_CHAIN : UNKNOWN_COIN;
  const [supply, chainValue, protocolValue, fees, stablecoins] = await Promise.all([
    ids ? loadSupply(web, ids.coinGecko, asOfMs) : none,
    chain ? loadChainValue(web, chain, asOfMs) : none,
    protocol ? loadProtocolValue(web, protocol, asOfMs) : null,
    name ? loadFees(web, name, asOfMs) : none,
    loadStablecoins(web, asOfMs),
  ]);
  const addDays = (
    what: string,
    found: Found<DailyDollars>,
    factsOf: (at: DaysBack) => FactDraft[],
  ): void => {
    if ('missing' in found) return sheet.lack(what, found.missing);
    const [newest = 0] = found.value.at(-1) ?? [];
    if (asOfMs - newest > CURRENT_FOR_MS) return sheet.lack(what, found.stale ?? NO_ROWS);
    const byDay = new Map(found.value);
    const at: DaysBack = (days) => byDay.get(newest - days * DAY_MS) ?? null;
    sheet.add({ source: DEFILLAMA.name, knownAtMs: newest + DAY_MS }, factsOf(at));
  };

  addSupply(sheet, supply, code);
  if (!protocolValue) addDays('Value locked', chainValue, valueLockedFacts);
  else if ('missing' in protocolValue) sheet.lack('Value locked', protocolValue.missing);
  else {
    sheet.add({ source: DEFILLAMA.name, knownAtMs: protocolValue.fetchedAt }, [
      inDollars('tvl', 'Value locked', protocolValue.value, NO_ROWS),
    ]);
  }
  addDays('Fees', fees, feeFacts);
  addDays('Stablecoin flows', stablecoins, stablecoinFacts);
}
