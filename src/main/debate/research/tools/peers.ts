import type { Dossier } from '../../../../shared/dossier/dossier';
import { PEER_MEASURES } from '../../../dossier/desks/analyst/comparison';
import { loadPeers } from '../../../dossier/desks/analyst/peers';
import { reading } from '../../../dossier/fact-sheet';
import { inTime } from '../../../sources/company/listing';
import { yahooSymbol } from '../../../sources/company/yahoo/client';
import { loadSummary } from '../../../sources/company/yahoo/summary';
import { YAHOO_NAME } from '../../../sources/markets/yahoo/client';
import { factsFrom, factsUnder, type Tool } from './tool';

/** The sources have answered for this dossier, so what they are asked again is in the cache. */
const hasPeers = (dossier: Dossier): boolean => factsUnder(dossier, 'peers.').length > 0;

export const peers: Tool = {
  usage: 'the P/E, growth and margin of each of its peers, and their medians. Input: empty.',
  isOffered: hasPeers,
  async run(_input, context) {
    const { dossier, services } = context;
    const [symbol, asOfMs] = [yahooSymbol(dossier.symbol), Date.parse(dossier.asOf)];
    if (symbol === null || !hasPeers(dossier)) return { note: 'No peers of this asset are known.' };
    const { web } = services;
    const found = await inTime(
      web,
      YAHOO_NAME,
      loadPeers(services, symbol, loadSummary(web, symbol, asOfMs), asOfMs),
    );
    const each = ('peers' in found ? found.peers : []).flatMap(({ symbol: peer, figures }) =>
      PEER_MEASURES.flatMap(({ id, name, scale, of }) => {
        const { priceToEarnings } = figures;
        const from = id === 'pe' && 'value' in priceToEarnings ? priceToEarnings : figures;
        const key = peer.toLowerCase().replace(/\W/g, '_');
        return factsFrom(context, from, [
          reading(`peer.${key}.${id}`, `${peer}'s ${name}`, of(figures), scale),
        ]);
      }),
    );
    return { facts: [...factsUnder(dossier, 'peers.'), ...each] };
  },
};
