import type { BaseRate } from '../../../../shared/dossier/base-rate';
import type { Desk } from '../../../../shared/dossier/desk';
import type { Dossier, Fact, Missing, Rescored } from '../../../../shared/dossier/dossier';
import type { News } from '../../../../shared/dossier/news';
import { isPositionFact, isPositionGap } from '../../../../shared/dossier/position';
import { inReport } from '../../../../shared/message';
import { isOldHoldingNote, messageIn } from '../../../../shared/old-sentences';
import { publicReading } from './documents';
import { eachValue, omitted, publicPart, shown, type Fields } from './policy';
import { LEVEL } from './verdict';

const FACT: Fields<Fact> = {
  ...shown('id', 'label', 'value', 'unit', 'scale', 'kind', 'source', 'knownAt'),
  ...shown('barTime', 'quoted', 'assumed', 'lookedUp'),
};

export const BASE_RATE: Fields<BaseRate> = {
  finding: true,
  count: {
    ...shown('horizonDays', 'cases', 'higher', 'usual'),
    pool: shown('market', 'assets', 'lastYear', 'worth'),
  },
};

export const publicFacts = (facts: Fact[]): Fact[] =>
  facts.filter((fact) => !isPositionFact(fact)).map((fact) => publicPart(fact, FACT));

/** A note or a reason of the dossier, without what is for its owner. */
const causesIn =
  (dossier: Dossier) =>
  (text: string): string =>
    inReport(messageIn(dossier, text));

const publicGaps =
  (dossier: Dossier) =>
  (gaps: Missing[]): Missing[] =>
    gaps
      .filter((gap) => !isPositionGap(gap))
      .map((gap) => publicPart(gap, { what: true, why: causesIn(dossier) }));

const deskFields = (dossier: Dossier): Fields<Desk> => ({
  facts: true,
  abstains: { reason: causesIn(dossier), relevant: true },
  exhibits: {
    ...shown('title', 'source', 'kind', 'unit', 'labels', 'columns', 'rows', 'ownRow'),
    series: shown('name', 'values'),
    bins: shown('from', 'to', 'count'),
    markers: shown('label', 'value'),
  },
  cautions: shown('text', 'halvesSize'),
});

const NEWS: Fields<News> = {
  ...shown('origin', 'scoredBy'),
  headlines: {
    ...shown('title', 'publisher', 'publishedAt', 'knownAt', 'listScore', 'modelScore'),
    // A private feed's links may hold its token.
    url: omitted,
  },
  // It holds a model's address.
  recalled: omitted,
};

export const rescoredFields = (dossier: Dossier): Fields<Rescored> => ({
  facts: publicFacts,
  missing: publicGaps(dossier),
  regime: shown('name', 'why'),
  news: NEWS,
  desk: deskFields(dossier),
});

export function publicDossier(dossier: Dossier): Dossier {
  const isOnHolding = (note: string): boolean =>
    note === dossier.holdingNote || (!dossier.messages && isOldHoldingNote(note));
  return publicPart(dossier, {
    ...shown('symbol', 'asOf', 'timeframe', 'analystNote'),
    instrument: shown('symbol', 'name', 'assetClass', 'currency'),
    origin: shown('kind', 'label', 'exchange', 'cachedAt'),
    bars: shown('count', 'first', 'last', 'lastClosedAt', 'halted'),
    // A what-if starts with what its original's researchers looked up. Their own events tell whether that is public.
    facts: (facts) => publicFacts(facts.filter(({ lookedUp }) => !lookedUp)),
    missing: publicGaps(dossier),
    regime: shown('name', 'why'),
    forecast: shown('market', 'price', 'sessions', 'volatility', 'drift', 'earningsMove'),
    turningPoints: { action: true, levels: LEVEL },
    baseRates: eachValue<BaseRate>(BASE_RATE),
    notes: (notes) => notes.filter((note) => !isOnHolding(note)).map(causesIn(dossier)),
    cautions: shown('text', 'halvesSize'),
    messages: () => [],
    holdingNote: omitted,
    reading: (reading) => publicReading(reading, dossier),
    question: omitted,
    desks: eachValue<Desk>(deskFields(dossier)),
    profile: shown('kind', 'sector', 'industry', 'country'),
    news: NEWS,
    lessons: shown('fact', 'text'),
    supposed: shown('changes', 'barTime'),
  });
}
