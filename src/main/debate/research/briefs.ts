import type { Researcher } from '../../../shared/debate/research';
import type { SpecialistName } from '../../../shared/debate/war-room';
import type { Dossier, Fact } from '../../../shared/dossier/dossier';
import { isCommonFact } from '../prompt/full-prompt';

type Briefs = Record<Researcher, string>;

const COMPANY: Briefs = {
  'researcher-outlook':
    'results and outlook. What did the latest period show, against the one before and against what management had promised? What is the guidance now, what drives it, and what did analysts press on?',
  'researcher-risks':
    'risks and the other side. What would a short seller point to: margins, cash against earnings, receivables and inventory, dependence on a few customers or suppliers, debt, regulation, competition? What is new or worse, and not boilerplate?',
  'researcher-price':
    'price, valuation and what is expected. Why did the price move lately, and how did it take earlier results? What does the valuation assume, against growth and peers? What followed moves like this, and which dated events lie ahead?',
};

const COIN: Briefs = {
  'researcher-outlook':
    'use and flows. What do supply, fees, value locked and stablecoin flows say of demand? Which news, upgrades or unlocks change that, and when?',
  'researcher-risks':
    'risks and the other side. How crowded is the trade, by funding, open interest and mood? How deep have its falls been, and what could start the next: regulation, a hack, new supply, the economy?',
  'researcher-price':
    'price and what is expected. Why did it move lately, and where does it stand in its cycle? What followed moves and readings like these, and how often?',
};

/** Also for an index, a currency or a commodity. */
const FUND: Briefs = {
  'researcher-outlook':
    'drivers and outlook. What does it hold or track, and what do rates, inflation, growth and the news mean for that now?',
  'researcher-risks':
    'risks and the other side. What is it concentrated in or sensitive to? How deep have its falls been, and what would start the next?',
  'researcher-price': COIN['researcher-price'],
};

export function briefOf(researcher: Researcher, { instrument, profile }: Dossier): string {
  if (instrument.assetClass === 'crypto') return COIN[researcher];
  return ((profile?.kind ?? 'company') === 'company' ? COMPANY : FUND)[researcher];
}

/** The News desk is left out: a model may score its headlines meanwhile, and a researcher's prompt must keep its start. */
const DESKS: Record<Researcher, SpecialistName[]> = {
  'researcher-outlook': ['analyst'],
  'researcher-risks': ['risk', 'chips', 'institutional'],
  'researcher-price': ['sentiment'],
};

const MOST_FACTS = 36;
const PRICE_FACTS =
  /^(?:rsi\.14$|sma\.200|year\.|volume\.ratio|volatility\.30d$|earnings\.|options\.|company\.(?:pe|peg)$|peers\.pe$|estimate|fear_greed)/;

/** The facts of the dossier that a researcher starts from, beyond those that every seat sees. */
export function factsFor(researcher: Researcher, dossier: Dossier): Fact[] {
  const { desks, facts } = dossier;
  const idsAt = (names: readonly string[]): string[] => names.flatMap((name) => desks[name]?.facts ?? []);
  const own = new Set(idsAt(DESKS[researcher]));
  // With no accounts to read, the outlook rests on the economy and on what no desk holds.
  const hasNoAccounts = researcher === 'researcher-outlook' && own.size === 0;
  const taken = new Set(idsAt(Object.keys(desks).filter((name) => name !== 'macro')));
  const isOwn = ({ id }: Fact): boolean =>
    hasNoAccounts
      ? !taken.has(id)
      : own.has(id) || (researcher === 'researcher-price' && PRICE_FACTS.test(id));
  const scored = new Set(idsAt(['news']));
  return facts
    .filter((fact) => isOwn(fact) && !fact.lookedUp && !scored.has(fact.id) && !isCommonFact(fact))
    .slice(0, MOST_FACTS);
}
