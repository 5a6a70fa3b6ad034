import { aside, say, type Message } from '../../../../shared/message';
import { loadSummary, type Summary } from '../../../sources/company/yahoo/summary';
import { isUsListing } from '../../../sources/company/listing';
import { yahooSymbol, type Known } from '../../../sources/company/yahoo/client';
import { peerCandidates } from '../../../sources/company/yahoo/peers';
import type { Services } from '../../../sources/services';
import { filedFigures, loadFiledShare, loadFilings, yahooFigures, type Figures } from './figures';

export interface Peer {
  symbol: string;
  summary: Summary | null;
  figures: Figures;
}

/** `failures` says why others could not be had. */
export type Peers = { peers: Peer[]; failures: Message[] } | { missing: Message };

type Loaded = Peer | { missing: Message };

export const NAME_PEERS = aside(' Name its peers in Settings.');

async function fromYahoo({ web }: Services, symbol: string, asOfMs: number): Promise<Loaded> {
  const summary = await loadSummary(web, symbol, asOfMs);
  const figures = yahooFigures(summary);
  return 'missing' in figures
    ? figures
    : { symbol, summary: 'value' in summary ? summary.value : null, figures };
}

async function fromFilings(services: Services, symbol: string, asOfMs: number): Promise<Loaded> {
  const filed = await loadFilings(services, symbol, asOfMs);
  if ('missing' in filed) return filed;
  const [tape, share] = await Promise.all([
    services.markets.tape(symbol, asOfMs),
    loadFiledShare(services, symbol, asOfMs),
  ]);
  return { symbol, summary: null, figures: filedFigures(filed, { tape, share, asOfMs }) };
}

function sorted(loaded: readonly Loaded[]): { peers: Peer[]; failures: Message[] } {
  return {
    peers: loaded.filter((peer) => 'figures' in peer),
    failures: loaded.flatMap((peer) => ('missing' in peer ? [peer.missing] : [])),
  };
}

/** The user's list, whatever its industries. A past date reads its members' filings. */
async function namedPeers(services: Services, symbols: string[], asOfMs: number): Promise<Peers> {
  const load = async (symbol: string): Promise<Loaded> => {
    const peer = await fromYahoo(services, symbol, asOfMs);
    return 'missing' in peer && isUsListing(symbol) && !services.web.isPresent(asOfMs)
      ? fromFilings(services, symbol, asOfMs)
      : peer;
  };
  return sorted(await Promise.all(symbols.map(load)));
}

export async function loadPeers(
  services: Services,
  symbol: string,
  summary: Promise<Known<Summary>>,
  asOfMs: number,
): Promise<Peers> {
  const [, list = []] =
    Object.entries(services.settings.peers).find(([key]) => yahooSymbol(key) === symbol) ?? [];
  const named = [...new Set(list.flatMap((name) => yahooSymbol(name) ?? []))].filter(
    (name) => name !== symbol,
  );
  if (named.length > 0) return namedPeers(services, named, asOfMs);

  const own = await summary;
  if ('missing' in own)
    return services.web.isPresent(asOfMs) ? own : { missing: say`${own.missing}${NAME_PEERS}` };
  const candidates = await peerCandidates(services.web, symbol, own.value, asOfMs);
  if ('missing' in candidates) return candidates;
  const { peers, failures } = sorted(
    await Promise.all(candidates.value.map((name) => fromYahoo(services, name, asOfMs))),
  );
  // A company's other share classes and listings have its name.
  const names = new Set([own.value.name]);
  const isPeer = (peer: Peer): boolean => {
    const name = peer.summary?.name ?? peer.symbol;
    const isNew = !names.has(name);
    names.add(name);
    return isNew && peer.summary?.industryKey === own.value.industryKey;
  };
  return { peers: peers.filter(isPeer), failures };
}
