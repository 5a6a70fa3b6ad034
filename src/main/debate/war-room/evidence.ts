import type { Session } from '../../../shared/debate/session';
import type { SpecialistName } from '../../../shared/debate/war-room';
import type { Dossier } from '../../../shared/dossier/dossier';
import type { Role } from '../../../shared/roles/role';
import { roleAt } from '../../../shared/roles/roster';
import type { Rules } from '../../../shared/settings/rules';
import { roundTo } from '../../analysis/statistics';
import { signalsIn } from '../bull-bear/signals';
import { readingsOf, strongestFirst } from './rule-specialist';
import { desksOf, FACTS_OF_EVERY_ROLE, factsSeenBy, hasData } from './sight';
import type { Reading } from './specialists/specialist';

/** Whether the readings already cite each of these facts. The close is ignored, because nearly every reading cites it. */
export function isCovered(facts: readonly string[], readings: readonly Reading[]): boolean {
  return facts.every((id) => id === 'price.close' || readings.some(({ claim }) => claim.facts.includes(id)));
}

/** These specialists' readings, then the bull's and the bear's signals on facts that none of those has read. */
export function evidenceIn(
  dossier: Dossier,
  rules: Rules,
  desks: readonly SpecialistName[],
): Record<'readings' | 'signals', Reading[]> {
  const readings = desks.flatMap((desk) => (hasData(dossier, desk) ? readingsOf(desk, dossier, rules) : []));
  const leaning = readings.filter(({ contribution }) => contribution !== 0);
  const signals = signalsIn(dossier, rules)
    .filter(({ claim }) => !isCovered(claim.facts, leaning))
    .map(({ rule, name, side, strength, claim, why }) => ({
      rule,
      // The name must tell this trend from those that the Trader reads.
      name: name.replace(/^the (?:up|down)trend$/, '$& in the averages'),
      claim,
      why,
      contribution: roundTo((side === 'bull' ? strength : -strength) * rules.plainReading, 4),
    }));
  return { readings, signals };
}

function leaningOf({ leaning }: Role, rules: Rules): Reading[] {
  if (leaning === 'neutral') return [];
  return [
    {
      name: `my ${leaning} leaning`,
      contribution: (leaning === 'bullish' ? 1 : -1) * rules.plainReading,
      claim: { text: `This role is set to lean ${leaning}.`, facts: [] },
      why: 'That is a setting, not evidence.',
    },
  ];
}

function roleReadings(role: Role, dossier: Dossier, rules: Rules): Reading[] {
  const seen = new Set([...FACTS_OF_EVERY_ROLE, ...factsSeenBy(role, dossier)]);
  const { readings, signals } = evidenceIn(dossier, rules, desksOf(role));
  const own = [...readings, ...signals].filter(({ claim }) => claim.facts.every((id) => seen.has(id)));
  // Over several desks, the remarks that decide nothing would bury the rest.
  const telling = own.filter(
    ({ contribution, doubt, cap }) => contribution !== 0 || doubt || cap !== undefined,
  );
  const said = role.sees.length > 1 && telling.length > 0 ? telling : own;
  return [...said, ...leaningOf(role, rules)].sort(strongestFirst);
}

/** What the rule agent in a seat adds up, strongest first. */
export function readingsAt({ dossier, terms: { rules, roster } }: Session, seat: string): readonly Reading[] {
  const role = roleAt(seat, roster);
  return role ? roleReadings(role, dossier, rules) : readingsOf(seat as SpecialistName, dossier, rules);
}
