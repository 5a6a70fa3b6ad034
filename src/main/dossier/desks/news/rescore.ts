import { indexFacts, type Dossier, type Rescored } from '../../../../shared/dossier/dossier';
import type { News } from '../../../../shared/dossier/news';
import type { Rules } from '../../../../shared/settings/rules';
import { textOf } from '../../../../shared/message';
import { FactSheet, missingOf } from '../../fact-sheet';
import { findRegime } from '../../regime';
import { SCORED_GAPS, assessNews } from './assess';

/** The parts of a dossier that change when its headlines get new scores. */
export function rescore(dossier: Dossier, news: News, rules: Rules): Rescored {
  const asOfMs = Date.parse(dossier.asOf);
  const sheet = new FactSheet(dossier.instrument.currency, asOfMs);
  const { abstains, exhibits = [] } = assessNews(news, sheet, asOfMs, rules);
  const old = new Set(dossier.desks.news?.facts);
  const facts = [...dossier.facts.filter(({ id }) => !old.has(id)), ...sheet.facts];
  return {
    news,
    facts,
    missing: [
      ...dossier.missing.filter(({ what }) => !SCORED_GAPS.includes(what)),
      ...sheet.missing.map(missingOf),
    ],
    regime: findRegime(indexFacts(facts), rules),
    desk: {
      facts: sheet.facts.map(({ id }) => id),
      abstains: abstains ? { ...abstains, reason: textOf(abstains.reason) } : null,
      exhibits,
      cautions: [],
    },
  };
}
