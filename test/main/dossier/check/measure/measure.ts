import { createChecker } from '../../../../../src/main/dossier/check/check-text';
import { indexFacts } from '../../../../../src/shared/dossier/dossier';
import { seededRandom } from '../../../../support/generated-candles';
import { LIES, familyOf } from './lies';
import { aboutAsset, fill, isSummary, slotsOf } from './template';

const isMarked = ({ check }) => check === 'contradicted' || check === 'unsupported';
const markOn = ({ marks }, span) => marks.find(({ start, end }) => start < span.end && end > span.start);

/** Whether a correction speaks of the fact meant. A gap has a fact of its own, named after its line. */
const isAbout = ({ fact }, { ids }) =>
  ids.some((id) => familyOf(fact) === familyOf(id) || fact === `${id}.gap`);

/** How many of its facts a point cites, each entry being as likely as the next. */
export const CITING = {
  evenly: [Infinity, 1, 0],
  mostly: [...Array(7).fill(Infinity), 1, 1, 0],
};

/**
 * Fills every template from every dossier, once truly and once for each kind of lie, citing all its facts,
 * only the first, or none. Each rate of the result is `{ of, failures }`, the failures being sentences.
 */
export function measure(templates: string[], dossiers, citing = CITING.evenly) {
  const random = seededRandom(1);
  const rates = {};
  const count = (name, failed, checked) => {
    rates[name] ??= { of: 0, failures: [] };
    rates[name].of += 1;
    if (failed) rates[name].failures.push(checked);
  };

  for (const dossier of dossiers) {
    const check = createChecker(dossier);
    const facts = indexFacts(dossier.facts);
    for (const line of templates) {
      const template = aboutAsset(line, dossier.instrument);
      const slots = slotsOf(template, facts);
      if (!slots) continue;
      const claims = slots.filter(({ role }) => role === 'claim');
      const ids = [...new Set(claims.flatMap((slot) => slot.ids))];
      const cited = ids.slice(0, isSummary(line) ? 0 : citing[Math.floor(random() * citing.length)]);
      const truth = check({ text: fill(template, slots).text, facts: cited });
      count('true, but marked', isMarked(truth), truth);
      count('true, but called wrong', truth.check === 'contradicted', truth);
      if (claims.length === 0) continue;

      for (const [kind, tell] of Object.entries(LIES)) {
        const lie = tell(claims, { random, slots, facts: dossier.facts });
        if (!lie) continue;
        const { text, spans } = fill(template, slots, lie);
        const checked = check({ text, facts: cited });
        const span = spans.find(({ slot }) => slot === lie.slot);
        const mark = markOn(checked, span);
        const shown = { ...checked, lie: text.slice(span.start, span.end) };
        count(`${kind}, but not marked`, !isMarked(checked), shown);
        count(`${kind}, but verified`, mark?.status === 'verified', shown);
        if (mark?.status === 'contradicted') count('wrong fact shown', !isAbout(mark, lie.slot), shown);
      }
    }
  }
  return rates;
}

/** The templates whose facts no dossier has. */
export function unfilled(templates: string[], dossiers) {
  const indexes = dossiers.map(({ facts }) => indexFacts(facts));
  return templates.filter((template) => !indexes.some((facts) => slotsOf(template, facts)));
}

export const percentFailed = ({ of, failures }) => (100 * failures.length) / of;

export function report(rates) {
  return Object.entries(rates)
    .map(
      ([name, rate]) => `${name}: ${rate.failures.length} of ${rate.of}, ${percentFailed(rate).toFixed(2)}%`,
    )
    .toSorted()
    .join('\n');
}
