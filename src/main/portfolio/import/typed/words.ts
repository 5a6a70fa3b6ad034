import { squash } from '../table/headings';

const WORDS = {
  buy: 'buy|b|bought|bot|purchase|purchased|market buy|limit buy|sip|kauf|achat|compra',
  sell: 'sell|s|sold|sld|sale|market sell|limit sell|redeem|redemption|verkauf|vente|venta',
  reinvest: 'reinvest|reinvested|reinvestment|reinvest shares|drip|dividend reinvestment|reinvested dividend',
  reward: 'reward|rewards|staking|staking reward|airdrop|vest|vested|vesting|rsu',
  split: 'split|stock split|share split|reverse split|consolidation',
  bonus: 'bonus|bonus issue|bonus shares',
  'transfer-in': 'transfer in|deposit|receive|received|opening balance',
  'transfer-out': 'transfer out|withdrawal|withdraw|send|sent',
  transfer: 'transfer',
  exchange: 'rename|name change|symbol change|merger|exchange',
  dividend: 'dividend|dividends|div',
  ignore: 'cash dividend|interest|fee|fees|tax|withholding tax|cash',
};

export type Meaning = keyof typeof WORDS;

const MEANINGS = new Map(
  Object.entries(WORDS).flatMap(([meaning, words]) =>
    words.split('|').map((word) => [squash(word), meaning as Meaning] as const),
  ),
);

export function meaningOf(word: string): Meaning | undefined {
  return MEANINGS.get(squash(word));
}
