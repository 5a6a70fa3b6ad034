import { indexFacts, startingPrice, type Dossier } from '../dossier/dossier';
import { formatNumber, formatPercent, formatPrice, plural, signed } from '../figures';
import { VERDICT_CONFIDENCE } from './confidence-wording';
import { levelsForUser } from './user-levels';
import { describeLevels } from './levels-wording';
import { describeOdds, formatChance } from './odds-wording';
import type { Session } from './session';
import type { Verdict } from './verdict';
import { describeStep, type StepWording } from './verdict-wording';

export interface PlanPrice {
  name: 'Entry' | 'Stop' | 'Target';
  price: string;
  /** From the entry, and so null for the entry itself. */
  distance: string | null;
  /** Which price the entry is, or a level's chance of being touched within the horizon. Null where that is not known. */
  note: string | null;
}

/** The first sentences are the answer, and `asides` are its small print. */
export interface VerdictPart {
  title: string;
  sentences: string[];
  asides: string[];
}

/** What the card, the terminal and the reports all say of a verdict, in the order in which they say it. */
export interface VerdictLayout {
  step: StepWording;
  /** What overruled the debate, or made its prices old. */
  caveat: string | null;
  plan: PlanPrice[];
  horizon: string;
  parts: VerdictPart[];
  warnings: string[];
  /** The figures behind the action, none of which is a chance. */
  working: { name: string; value: string; meaning: string }[];
}

function entryNote(entry: number, { facts, supposed }: Dossier): string | null {
  const start = startingPrice(indexFacts(facts));
  if (!start || formatPrice(start.value) !== formatPrice(entry)) return null;
  if (supposed?.barTime) return 'hypothetical';
  if (start.id === 'daily.close') return 'the last daily close';
  return start.id === 'price.live' ? `live at ${start.knownAt.slice(11, 16)} UTC` : 'the last close';
}

function planPrices(verdict: Verdict, dossier: Dossier): PlanPrice[] {
  const { plan, odds, held } = verdict;
  const from = plan?.entry ?? dossier.forecast?.price;
  if (from === undefined) return [];
  const exit = (
    name: PlanPrice['name'],
    price: number,
    chance: number | null = null,
    whose = '',
  ): PlanPrice => ({
    name,
    price: formatPrice(price),
    distance: signed(formatPercent((price / from - 1) * 100)),
    note: chance === null ? null : `${whose}${formatChance(chance)} chance of a touch`,
  });
  if (!plan) {
    const { stop } = levelsForUser(verdict);
    return stop
      ? [exit('Stop', stop.price, stop.chance, `for ${held ? 'what' : 'any that'} you keep; `)]
      : [];
  }
  return [
    { name: 'Entry', price: formatPrice(plan.entry), distance: null, note: entryNote(plan.entry, dossier) },
    exit('Stop', plan.stop, odds?.stopTouched),
    exit('Target', plan.target, odds?.targetTouched),
  ];
}

/** A trade's levels belong with its stop. A HOLD has no plan, so its odds come first. */
function partsOf(verdict: Verdict, dossier: Dossier): VerdictPart[] {
  const levels = describeLevels(verdict);
  const odds = describeOdds(verdict, dossier);
  const parts = [
    levels && { title: levels.title, sentences: levels.sentences, asides: levels.note ? [levels.note] : [] },
    odds.length > 0 ? { title: 'The odds', sentences: odds.slice(0, 2), asides: odds.slice(2) } : null,
  ].filter((part) => part !== null);
  return verdict.action === 'HOLD' ? parts.toReversed() : parts;
}

/** The articles are folded away in the working, but one that cut a trade explains its size. */
function sizeLimits({ action, ruling }: Verdict): string[] {
  if (action === 'HOLD') return [];
  return ruling.articles
    .filter(({ result }) => result === 'reduced')
    .map(({ name, detail }) => `${name} limits the size: ${detail}.`);
}

function consensusMeaning({ synthesis, panel }: Verdict): string {
  const scale = 'from -100 (sell) to +100 (buy)';
  if (!synthesis) return panel ? `the weighted vote, ${scale}` : scale;
  const { positions, weights } = synthesis;
  const term = (side: 'bull' | 'bear'): string =>
    `the ${side}'s ${Math.abs(positions[side])} × weight ${weights[side].toFixed(3)}`;
  return `${term('bull')} less ${term('bear')}, ${scale}`;
}

export function layOutVerdict(verdict: Verdict, session: Pick<Session, 'dossier' | 'format'>): VerdictLayout {
  const { action, headline, horizonDays, consensus, confidence, warnings } = verdict;
  const { name, meaning } = VERDICT_CONFIDENCE[session.format];
  return {
    step: describeStep(verdict),
    horizon: plural(horizonDays, 'day'),
    caveat: headline === action ? null : `${headline}.`,
    plan: planPrices(verdict, session.dossier),
    parts: partsOf(verdict, session.dossier),
    warnings: [...sizeLimits(verdict), ...warnings],
    working: [
      { name: 'Consensus', value: signed(formatNumber(consensus, 1)), meaning: consensusMeaning(verdict) },
      { name, value: confidence.toFixed(2), meaning: `${meaning}; it is not the chance of being right` },
    ],
  };
}
