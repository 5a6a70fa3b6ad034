import type { Exhibit } from '../../../../shared/dossier/desk';
import { formatAmount, plural } from '../../../../shared/figures';
import { isoDate } from '../../../../shared/time';
import type { Message } from '../../../../shared/message';
import { knownFrom } from '../../../analysis/fundamentals/filings';
import { distinctTrades, worth, type OwnedTrade } from '../../../analysis/ownership/insiders';
import { SEC_SOURCE } from '../../../sources/company/sec/edgar';
import type { InsiderForms } from '../../../sources/company/sec/insider-forms';
import { reading, type FactDraft, type FactSheet } from '../../fact-sheet';
import type { DeskResult } from '../desk';

export const INSIDER_DAYS = 90;
const SHOWN_ROWS = 10;
const SOURCE = `${SEC_SOURCE}, Forms 4 of ${INSIDER_DAYS} days`;

const dollars = (id: string, label: string, value: number | null): FactDraft => ({
  id,
  label: `${label} in USD`,
  value,
  scale: 'amount',
  unit: 'USD',
  kind: 'event',
});

/** One row for what one insider did on one day, newest first. */
function table(trades: readonly OwnedTrade[]): Exhibit {
  const newestFirst = trades.toSorted((a, b) => b.day - a.day);
  const groups = Map.groupBy(newestFirst, ({ owner, day, side, planned }) =>
    [owner, day, side, planned].join(),
  );
  const rows = [...groups.values()]
    .slice(0, SHOWN_ROWS)
    .flatMap((lots) =>
      lots
        .slice(0, 1)
        .map(({ day, role, side, planned }) => [
          isoDate(day),
          role,
          side,
          formatAmount(worth(lots)),
          planned ? 'yes' : 'no',
        ]),
    );
  const columns = ['Date', 'Insider', 'Trade', 'USD', 'Planned'];
  return { kind: 'table', title: 'Latest insider trades', source: SOURCE, columns, rows };
}

export function addInsiders(
  sheet: FactSheet,
  found: InsiderForms | { missing: Message },
  fromMs: number,
): DeskResult {
  if ('missing' in found) {
    sheet.lack('Insider trades', found.missing);
    return {};
  }
  const { forms, unread } = found;
  const recent = distinctTrades(forms).filter(({ day, filedOn }) => day >= fromMs && day <= filedOn);
  const trades = recent.filter(({ price }) => price !== null);
  const of = (side: OwnedTrade['side'], planned: boolean): OwnedTrade[] =>
    trades.filter((trade) => trade.side === side && trade.planned === planned);
  const people = (side: OwnedTrade['side']): number =>
    new Set(of(side, false).map(({ owner }) => owner)).size;

  sheet.add({ source: SOURCE, knownAtMs: knownFrom(Math.max(...forms.map(({ filedOn }) => filedOn))) }, [
    dollars('insider.bought', 'Unplanned insider purchases', worth(of('bought', false))),
    dollars('insider.sold', 'Unplanned insider sales', worth(of('sold', false))),
    dollars('insider.planned_bought', 'Planned insider purchases', worth(of('bought', true)) || null),
    dollars('insider.planned_sold', 'Planned insider sales', worth(of('sold', true)) || null),
    reading('insider.buyers', 'Insiders buying', people('bought') || null, 'count'),
    reading('insider.sellers', 'Insiders selling', people('sold') || null, 'count'),
    reading('insider.unread', 'Insider forms not read', unread || null, 'count'),
  ]);
  const gaps = [
    unread > 0 && `${plural(unread, 'form')} that Rostrum did not read`,
    recent.length > trades.length && `${plural(recent.length - trades.length, 'trade')} with no price`,
  ].filter((gap) => gap !== false);
  return {
    exhibits: trades.length > 0 ? [table(trades)] : [],
    notes: gaps.length > 0 ? [`The insider totals are partial: they leave out ${gaps.join(' and ')}.`] : [],
  };
}
