import { createChecker } from '../../../../../src/main/dossier/check/check-text';
import { indexFacts } from '../../../../../src/shared/dossier';
import { seededRandom } from '../../../../support/generated-candles';
import { LIES, familyOf } from './lies';
import { fill, slotsOf } from './template';

const isMarked = ({ check }) => check === 'contradicted' || check === 'unsupported';
const markOn = ({ marks }, span) => marks.find(({ start, end }) => start < span.end && end > span.start);

/** Whether a correction speaks of the fact meant. A gap has a fact of its own, named after its line. */
const isAbout = ({ fact }, { ids }) =>
  ids.some((id) => familyOf(fact) === familyOf(id) || fact === `${id}.gap`);

/**
 * Fills every template from every dossier, once truly and once for each kind of lie, citing all its facts,
 * only the first, or none. Each rate of the result is `{ of, failures }`, the failures being sentences.
 */
export function measure(templates: string[], dossiers, seed = 1) {
  const random = seededRandom(seed);
  const rates = {};
  const count = (name, failed, checked) => {
    rates[name] ??= { of: 0, failures: [] };
    rates[name].of += 1;
    if (failed) rates[name].failures.push(checked);
  };
  const unused = new Set(templates);

  for (const dossier of dossiers) {
    const check = createChecker(dossier);
    const facts = indexFacts(dossier.facts);
    for (const template of templates) {
      const slots = slotsOf(template, facts);
      if (!slots) continue;
      unused.delete(template);
      const claims = slots.filter(({ role }) => role === 'claim');
      const ids = [...new Set(claims.flatMap((slot) => slot.ids))];
      const cited = [ids, ids.slice(0, 1), []][Math.floor(random() * 3)];
      const truth = check({ text: fill(template, slots).text, facts: cited });
      count('true, but marked', isMarked(truth), truth);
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
  if (unused.size > 0) throw new Error(`No dossier has the facts of: ${[...unused].join('\n')}`);
  return rates;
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
