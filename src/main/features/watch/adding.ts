import { RostrumError, badInput, partsOfError } from '../../../shared/errors';
import { isMessage, say, textOf, withParts, type Message } from '../../../shared/message';
import type { Timeframe } from '../../../shared/timeframe';
import { entrySetupSchema } from '../../../shared/watch/lists';
import type { AddResult } from '../../../shared/watch/views';
import { userFile } from '../../sources/files/user-file';
import { YAHOO, guessSymbol, readSymbol } from '../../sources/markets/spelling';
import type { Entry, WatchedFile } from './entry';
import { withFailure } from './failures';
import { inLanes } from './lanes';
import type { WatchParts } from './parts';
import { entriesOfSymbol, insertEntry } from './store/entries';
import { createList, readList, readLists } from './store/lists';
import type { RequestedSymbol } from './symbol-list';

export const FIRST_LIST = 'Watchlist';
const MOST_AT_ONCE = 2000;
const LONGEST_SYMBOL = 60;

export interface Placement {
  listId?: number | undefined;
  exchange?: string | undefined;
  timeframe?: Timeframe | undefined;
  prices?: WatchedFile | undefined;
}

type Resolved = Pick<Entry, 'instrument' | 'timeframe' | 'exchange' | 'trouble'> & { message: string };

export const notChecked = (reason: Message): Message => say`Not checked yet. ${reason}`;

/** A symbol whose source can't be reached is taken on its spelling, and checked when the source is back. */
async function resolve(
  { markets, clock, reader }: WatchParts,
  requested: RequestedSymbol,
  { prices, ...choice }: Placement,
): Promise<Resolved> {
  const { symbol, problem } = requested;
  if (problem) throw badInput(problem);
  if (symbol.length > LONGEST_SYMBOL) throw badInput('That is too long to be a symbol.');
  const exchange = (requested.exchange ?? choice.exchange)?.trim().toLowerCase();
  const file = prices && { ...(await userFile(prices.path, prices)), currency: prices.currency };
  try {
    const { bars } = await reader.loadPrices(
      { symbol, exchange, timeframe: choice.timeframe, file },
      markets,
      clock.now(),
    );
    const { instrument, timeframe, origin } = bars;
    const message = [instrument.name, `${timeframe} bars from ${origin.label}`].filter(Boolean).join(', ');
    return {
      instrument,
      timeframe,
      message,
      trouble: null,
      exchange: origin.kind === 'yahoo' ? YAHOO : origin.exchange,
    };
  } catch (error) {
    if (file || !(error instanceof RostrumError) || error.kind !== 'unavailable') throw error;
    const spelling = readSymbol(symbol, exchange);
    const isPair = spelling.kind === 'pair';
    return {
      instrument: {
        symbol: spelling.symbol,
        name: null,
        assetClass: isPair ? 'crypto' : 'stock',
        currency: null,
      },
      timeframe: choice.timeframe ?? '1d',
      exchange: isPair ? (exchange ?? null) : YAHOO,
      trouble: withFailure(null, error.message, clock.now()),
      message: textOf(notChecked(error.message)),
    };
  }
}

function place(
  { database, clock }: WatchParts,
  text: string,
  found: Resolved,
  { listId, prices }: Placement,
): AddResult {
  const { message, ...market } = found;
  const { symbol } = market.instrument;
  const twin = entriesOfSymbol(database, symbol).find(({ timeframe }) => timeframe === market.timeframe);
  if (twin) {
    const isOther =
      twin.file?.path !== prices?.path || (market.exchange !== null && twin.exchange !== market.exchange);
    const advice = isOther ? ', with other prices; remove it first to change them' : '';
    const where = `It is already on "${readList(database, twin.listId).name}"${advice}.`;
    if (prices && isOther)
      return { text, status: 'failed', id: null, symbol, checked: false, message: where };
    return { text, status: 'already', id: twin.id, symbol, checked: twin.seen !== null, message: where };
  }
  const list = listId
    ? readList(database, listId)
    : (readLists(database)[0] ?? createList(database, FIRST_LIST));
  const id = insertEntry(database, {
    ...market,
    listId: list.id,
    file: prices ?? null,
    fileStamp: null,
    hours: null,
    setup: entrySetupSchema.parse({}),
    levelsSetAt: 0,
    dueAt: clock.now(),
    lateChecks: 0,
    seen: null,
    quote: null,
    paused: null,
  });
  return { text, status: 'added', id, symbol, checked: market.trouble === null, message };
}

/** One result for each, in their order. */
export async function addEntries(
  parts: WatchParts,
  symbols: readonly RequestedSymbol[],
  placement: Placement,
  signal: AbortSignal,
): Promise<AddResult[]> {
  if (symbols.length === 0) throw badInput('There is no symbol to add; give one such as AAPL or BTC/USDT.');
  if (symbols.length > MOST_AT_ONCE)
    throw badInput(`That is ${symbols.length} symbols; add at most ${MOST_AT_ONCE} at once.`);
  if (placement.listId) readList(parts.database, placement.listId);
  const laneOf = ({ symbol, exchange = placement.exchange }: RequestedSymbol): string =>
    guessSymbol(symbol, exchange)?.kind === 'stock' && !placement.prices ? YAHOO : 'other';
  const resolved = new Map<RequestedSymbol, Resolved | Message>();
  await inLanes(parts, signal, symbols, laneOf, async (requested) => {
    resolved.set(requested, await resolve(parts, requested, placement).catch(partsOfError));
  });
  signal.throwIfAborted();
  return parts.log.atomically(() =>
    symbols.map((requested) => {
      const [{ text }, found = ''] = [requested, resolved.get(requested)];
      if (!isMessage(found)) return place(parts, text, found, placement);
      return {
        text,
        status: 'failed',
        id: null,
        symbol: null,
        checked: false,
        message: textOf(found),
        ...withParts(found),
      };
    }),
  );
}
