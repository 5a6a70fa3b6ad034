import type { MEANINGS } from '../../../../shared/portfolio/broker-file';
import { squash } from '../table/headings';

export type Meaning = (typeof MEANINGS)[number] | 'dividend';

const WORDS: Record<Meaning, string> = {
  buy: 'buy|b|bought|bot|purchase|purchased|market buy|limit buy|buy market|buy limit|sip|kauf|achat|compra|koop',
  sell: 'sell|s|sold|sld|sale|market sell|limit sell|sell market|sell limit|redeem|redemption|verkauf|vente|venta|verkoop',
  reinvest: 'reinvest|reinvested|reinvestment|reinvest shares|drip|dividend reinvestment|reinvested dividend',
  reward: 'reward|rewards|staking|staking reward|airdrop|vest|vested|vesting|rsu',
  short: 'short|sell short|sold short|short sale|short sell',
  cover: 'cover|buy to cover|bought to cover',
  split: 'split|stock split|share split',
  'forward-split': 'forward split|subdivision',
  'reverse-split': 'reverse split|reverse stock split|consolidation|share consolidation',
  'split-shares': 'split shares',
  bonus: 'bonus|bonus issue|bonus shares',
  'transfer-in': 'transfer in|deposit|receive|received|opening balance',
  'transfer-out': 'transfer out|withdrawal|withdraw|send|sent',
  transfer: 'transfer',
  rename: 'rename|name change|symbol change',
  merger: 'merger|stock merger|exchange',
  'cash-merger': 'cash merger|cash takeover|buyout',
  'spin-off': 'spin-off|demerger',
  'return-of-capital': 'return of capital|capital return|roc|nondividend distribution',
  'cash-in-lieu': 'cash in lieu|cil',
  'buy-to-open': 'buy to open|bought to open|bto',
  'sell-to-close': 'sell to close|sold to close|stc',
  'sell-to-open': 'sell to open|sold to open|sto',
  'buy-to-close': 'buy to close|bought to close|btc',
  expired: 'expired|expire|expiry|expiration|option expired',
  assigned: 'assigned|assignment|option assigned',
  exercised: 'exercised|exercise|option exercised',
  dividend: 'dividend|dividends|div',
  ignore: 'cash dividend|interest|interest income|fee|fees|tax|withholding tax|cash',
};

const BY_WORD = new Map(
  Object.entries(WORDS).flatMap(([meaning, words]) =>
    words.split('|').map((word) => [squash(word), meaning as Meaning] as const),
  ),
);

export function meaningOf(word: string): Meaning | undefined {
  return BY_WORD.get(word.toLowerCase()) ?? BY_WORD.get(squash(word));
}
