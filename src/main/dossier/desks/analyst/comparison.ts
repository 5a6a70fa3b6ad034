import type { Exhibit } from '../../../../shared/dossier/desk';
import { formatAmount, formatValue } from '../../../../shared/figures';
import type { Rules } from '../../../../shared/settings/rules';
import { joined, say } from '../../../../shared/message';
import { againstMedian, peerMedian } from '../../../analysis/fundamentals/valuation';
import { sum } from '../../../analysis/statistics';
import { SEC_SOURCE } from '../../../sources/company/sec/edgar';
import { YAHOO_NAME } from '../../../sources/markets/yahoo/client';
import { reading, type FactSheet } from '../../fact-sheet';
import type { Figures } from './figures';
import { NAME_PEERS, type Peer, type Peers } from './peers';

interface PeerMeasure {
  id: string;
  name: string;
  column: string;
  scale: 'number' | 'percent';
  /** -1 if less is better. */
  better: number;
  of(figures: Figures): number | null;
}

export const PEER_MEASURES: PeerMeasure[] = [
  {
    id: 'pe',
    name: 'P/E',
    column: 'P/E',
    scale: 'number',
    better: -1,
    of: ({ priceToEarnings }) => ('value' in priceToEarnings ? priceToEarnings.value : null),
  },
  {
    id: 'revenue_growth',
    name: 'revenue growth',
    column: 'Revenue growth',
    scale: 'percent',
    better: 1,
    of: ({ accounts }) => accounts.revenueGrowth,
  },
  {
    id: 'margin',
    name: 'net margin',
    column: 'Net margin',
    scale: 'percent',
    better: 1,
    of: ({ accounts }) => accounts.margin,
  },
];

const sourceOf = (companies: readonly Peer[]): string =>
  [...new Set(companies.map(({ figures }) => (figures.isFiled ? SEC_SOURCE : YAHOO_NAME)))].join(' and ');

function table(companies: readonly Peer[], medians: readonly (number | null)[]): Exhibit {
  const cells = (values: readonly (number | null)[]): (string | null)[] =>
    PEER_MEASURES.map(({ scale }, at) => {
      const value = values[at] ?? null;
      return value === null ? null : formatValue({ value, scale });
    });
  const rows = companies.map(({ symbol, summary, figures }) => [
    symbol,
    summary?.name ?? null,
    summary?.marketValue
      ? `${formatAmount(summary.marketValue.amount)} ${summary.marketValue.currency}`
      : null,
    ...cells(PEER_MEASURES.map(({ of }) => of(figures))),
  ]);
  return {
    kind: 'table',
    title: 'Against its peers',
    source: sourceOf(companies),
    columns: ['Symbol', 'Company', 'Market value', ...PEER_MEASURES.map(({ column }) => column)],
    rows: [...rows, ['Peer median', '', '', ...cells(medians)]],
    ownRow: 0,
  };
}

export function addComparison(sheet: FactSheet, own: Peer, found: Peers, rules: Rules): Exhibit[] {
  const peers = 'missing' in found ? [] : found.peers;
  const medians = PEER_MEASURES.map(({ of }) =>
    peerMedian(
      peers.map(({ figures }) => of(figures)),
      rules.fewestPeers,
    ),
  );
  if (medians.every((median) => median === null)) {
    const tooFew = say`Too few companies of its industry were found.${NAME_PEERS}`;
    const reasons = 'missing' in found ? [found.missing] : found.failures;
    sheet.lack('Peer comparison', reasons.length > 0 ? joined(reasons) : tooFew);
    return [];
  }
  const scores = PEER_MEASURES.flatMap(({ of, better }, at) => {
    const [value, median] = [of(own.figures), medians[at] ?? null];
    return value === null || median === null ? [] : better * againstMedian(value, median, rules.peerBand);
  });
  const score = scores.length >= 2 ? sum(scores) : null;
  const knownAtMs = Math.max(
    ...[own, ...peers].flatMap(({ figures: { knownAtMs, priceToEarnings } }) =>
      'value' in priceToEarnings ? [knownAtMs, priceToEarnings.knownAtMs] : knownAtMs,
    ),
  );
  sheet.add({ source: sourceOf(peers), knownAtMs }, [
    reading('peers.count', 'Peers compared', peers.length, 'count'),
    ...PEER_MEASURES.map(({ id, name, scale }, at) =>
      reading(`peers.${id}`, `Peer median ${name}`, medians[at] ?? null, scale, {
        needs: 'Too few of its peers have one.',
      }),
    ),
    reading('peers.score', 'Score against peers (measures ahead less measures behind)', score, 'count', {
      needs: 'It needs two measures that both it and its peers have.',
    }),
  ]);
  return [table([own, ...peers], medians)];
}
