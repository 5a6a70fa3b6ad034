import type { Desk } from '../../../shared/dossier/desk';
import type { Dossier, Fact, Missing, Rescored } from '../../../shared/dossier/dossier';
import type { News } from '../../../shared/dossier/news';
import { causeOf } from '../report/cause';
import { eachValue, publicPart, shown, type Fields } from './policy';

/** The share of the user's capital that is in the asset. Every other fact is about the market or the debate. */
export const isPrivateFact = ({ id }: Fact): boolean => id === 'held';

/** Database format 17 and session file 1 have no `holdingNote`, and every such note in them begins so. */
const UNMARKED_HOLDING_NOTE = 'Your portfolio holds ';

const FACT: Fields<Fact> = shown(
  ...(['id', 'label', 'value', 'unit', 'scale', 'kind', 'source', 'knownAt'] as const),
  ...(['barTime', 'quoted', 'assumed'] as const),
);

const publicFacts = (facts: Fact[]): Fact[] =>
  facts.filter((fact) => !isPrivateFact(fact)).map((fact) => publicPart(fact, FACT));

const MISSING: Fields<Missing> = { what: true, why: causeOf };

const DESK: Fields<Desk> = {
  facts: true,
  abstains: { reason: causeOf, relevant: true },
  exhibits: {
    ...shown('title', 'source', 'kind', 'unit', 'labels', 'columns', 'rows', 'ownRow'),
    series: shown('name', 'values'),
    bins: shown('from', 'to', 'count'),
    markers: shown('label', 'value'),
  },
  cautions: shown('text', 'halvesSize'),
};

const NEWS: Fields<News> = {
  ...shown('origin', 'scoredBy'),
  headlines: shown('title', 'publisher', 'publishedAt', 'knownAt', 'listScore', 'modelScore'),
  // It holds a model's address.
  recalled: () => undefined,
};

export const RESCORED: Fields<Rescored> = {
  facts: publicFacts,
  missing: MISSING,
  regime: shown('name', 'why'),
  news: NEWS,
  desk: DESK,
};

export function publicDossier(dossier: Dossier): Dossier {
  const isOnHolding = (note: string): boolean =>
    note === dossier.holdingNote || note.startsWith(UNMARKED_HOLDING_NOTE);
  return publicPart(dossier, {
    ...shown('symbol', 'asOf', 'timeframe', 'analystNote'),
    instrument: shown('symbol', 'name', 'assetClass', 'currency'),
    origin: shown('kind', 'label', 'exchange', 'cachedAt'),
    bars: shown('count', 'first', 'last', 'lastClosedAt', 'halted'),
    facts: publicFacts,
    missing: MISSING,
    regime: shown('name', 'why'),
    notes: (notes) => notes.filter((note) => !isOnHolding(note)).map(causeOf),
    holdingNote: () => undefined,
    desks: eachValue<Desk>(DESK),
    profile: shown('kind', 'sector', 'industry', 'country'),
    news: NEWS,
    lessons: shown('fact', 'text'),
    supposed: shown('changes', 'barTime'),
  });
}
