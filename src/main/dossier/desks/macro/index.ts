import type { Caution, Profile } from '../../../../shared/dossier/desk';
import { indexFacts, type FactIndex } from '../../../../shared/dossier/dossier';
import { formatPercent, signed } from '../../../../shared/figures';
import type { Rules } from '../../../../shared/settings/rules';
import { basisPoints, NEUTRAL_LEVELS, phaseOf, PHASES, type Phase } from '../../../analysis/macro/cycle';
import {
  dollarExposure,
  isAbroad,
  isCommodity,
  isOtherMarket,
  isOtherSymbol,
  oilExposure,
  type Exposure,
} from '../../../analysis/macro/exposure';
import { DXY_SYMBOL, loadEconomy } from '../../../sources/macro/economy';
import { reading, type FactSheet } from '../../fact-sheet';
import { doesNotApply, lacksData, type DeskWork, type DeskRequest } from '../desk';
import { macroExhibits } from './exhibits';
import { addSeriesFacts } from './series-facts';

const CYCLE_NEEDS =
  'It needs the yield curve, inflation, and six months of the Fed funds rate and unemployment.';

function addPhase(sheet: FactSheet, { rules }: Pick<DeskRequest, 'rules'>): Phase | null {
  const facts = indexFacts(sheet.facts);
  const read = (id: string): number => facts.get(id)?.value ?? Number.NaN;
  const signs = {
    spreadBp: basisPoints(read('curve.spread')),
    fedFundsChange: read('fed_funds.change'),
    inflation: read('inflation'),
    unemployment: read('unemployment'),
    unemploymentChange: read('unemployment.change'),
  };
  if (Object.values(signs).some(Number.isNaN)) {
    sheet.lack('Cycle phase', CYCLE_NEEDS);
    return null;
  }
  const gaps = Object.entries(NEUTRAL_LEVELS).map(([id, neutral]) => read(`${id}.mean`) - neutral);
  const phase = phaseOf({ ...signs, manufacturing: gaps.find(Number.isFinite) ?? null }, rules);
  const inputs = sheet.facts.filter(({ id }) => /^(curve|fed_|inflation|unemployment|pmi)/.test(id));
  const knownAtMs = Math.max(...inputs.map(({ knownAt }) => Date.parse(knownAt)));
  const [label, value] = [`Cycle phase: ${phase.name}`, PHASES.indexOf(phase) + 1];
  sheet.add({ source: 'a rule of thumb on US rates, prices and jobs', knownAtMs }, [
    { id: 'cycle.phase', label, value, scale: 'count', unit: `of ${PHASES.length}` },
  ]);
  return phase;
}

function whyNoSector({ kind, sector }: Profile): string | null {
  if (sector !== null || (kind !== null && kind !== 'company')) return null;
  return 'The sector is unknown: it comes from the company profile, which could not be had.';
}

/** The cycle's phase, and what it, oil and the dollar usually mean for such an asset. */
export function addAssetFacts(
  sheet: FactSheet,
  request: Pick<DeskRequest, 'rules' | 'asOfMs'>,
  profile: Profile,
): void {
  const phase = addPhase(sheet, request);
  const known = indexFacts(sheet.facts);
  const add = (driver: string, subject: string, exposure: Exposure | null): void => {
    if (!exposure || !known.has(driver)) return;
    const label = `${subject} usually ${exposure.sign > 0 ? 'helps' : 'hurts'} ${exposure.group}`;
    sheet.add(
      { source: 'what is usual for such assets, not measured on this one', knownAtMs: request.asOfMs },
      [reading(`exposure.${driver}`, label, exposure.sign, 'count', { unit: 'sign' })],
    );
  };
  add('oil', 'Dear oil', oilExposure(profile));
  add('dxy', 'A strong dollar', dollarExposure(profile));

  const { sector } = profile;
  const unknown = whyNoSector(profile);
  if (unknown && known.size > 0) sheet.lack('Sector effects of oil, the dollar and the cycle', unknown);
  if (!phase || !sector) return;
  if (isAbroad(profile))
    sheet.lack(
      'Sector effect of the cycle',
      'The cycle is that of the US, and the company is based elsewhere.',
    );
  else if (phase.favours.includes(sector))
    add('cycle.phase', 'This phase', { group: `the ${sector} sector`, sign: 1 });
}

const OUT_OF_SCOPE =
  'Its rules are for shares, commodities and crypto; bonds, currencies, volatility, financial futures and inverse funds answer to the economy in other ways.';

/** Whether any fact could point one way or the other for this asset. */
function hasDirection(facts: FactIndex, profile: Profile): boolean {
  const general = isCommodity(profile) ? [] : ['curve.spread', 'pmi', 'fed_survey'];
  return [...general, 'exposure.oil', 'exposure.dxy'].some((id) => facts.has(id));
}

function shocks(facts: FactIndex, rules: Rules): Caution[] {
  const watched = [
    ['oil.change', rules.oilShock, 'Oil shock: WTI'],
    ['dxy.change', rules.dollarShock, 'Dollar shock: DXY'],
  ] as const;
  return watched.flatMap(([id, limit, subject]) => {
    const move = facts.get(id)?.value ?? 0;
    const text = `${subject} moved ${signed(formatPercent(move))} in 30 days.`;
    return Math.abs(move) > limit ? [{ text, halvesSize: false }] : [];
  });
}

export const macroDesk: DeskWork = async (request, sheet, services) => {
  const { symbol } = request.instrument;
  if (isOtherSymbol(symbol) || symbol === DXY_SYMBOL) return doesNotApply(OUT_OF_SCOPE);
  const [profile, { economy, notes }] = await Promise.all([
    request.profile(),
    loadEconomy(services, request.asOfMs),
  ]);
  if (isOtherMarket(profile)) return doesNotApply(OUT_OF_SCOPE);

  addSeriesFacts(sheet, economy);
  const reason = sheet.missing[0]?.why ?? '';
  if (sheet.facts.length === 0) {
    // One line says it, where ten would crowd the prompts of the other seats.
    sheet.missing.splice(0, Infinity, { what: 'Macro figures', why: reason });
    return lacksData(reason);
  }
  addAssetFacts(sheet, request, profile);
  const facts = indexFacts(sheet.facts);
  const exhibits = request.factsOnly ? [] : macroExhibits(economy);
  const findings = { notes, exhibits, cautions: shocks(facts, request.rules) };
  if (hasDirection(facts, profile)) return findings;
  return {
    ...findings,
    ...lacksData(
      'None of the figures at hand points either way for this asset; the missing ones are listed.',
    ),
  };
};
