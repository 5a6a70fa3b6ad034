import { sizingTerms } from '../../../shared/backtest/sleeve';
import type { Dossier } from '../../../shared/dossier/dossier';
import type { Terms } from '../../../shared/debate/events';
import { formatPrice, plural } from '../../../shared/figures';
import type { Action, CheckedText } from '../../../shared/debate/statement';
import type { Held } from '../../../shared/debate/step';
import type { Article, Plan, Ruling, Verdict } from '../../../shared/debate/verdict';
import { roundTo } from '../../analysis/statistics';
import { factsIn } from '../../dossier/fact-index';
import { isOff } from '../switches';
import { planExit } from './exit-plan';
import { planSale } from './sale';
import { limitSize, shareWanted, sizePosition } from './sizing';
import { heldAtEntry, isHolding, sellShareOf, stepToBuy, unitOf } from './step';
import { bearableVar, liveMarket, soundEvidence, withinCosts, type Finding } from './vetoes';

export interface Proposal {
  action: Action;
  /** How large a new position the debate asks for, 0 to 100. */
  size: number;
  /** How much a SELL sells follows from its consensus, less any margin that it needed over a BUY. Without it, from the size. */
  sellStrength?: number;
  winningPoints: readonly CheckedText[];
}

export type Decision = Pick<
  Verdict,
  | 'action'
  | 'headline'
  | 'position'
  | 'shareOfCapital'
  | 'onSleeve'
  | 'plan'
  | 'sizing'
  | 'ruling'
  | 'step'
  | 'held'
  | 'sellShare'
  | 'sale'
  | 'unit'
>;

const ARTICLE_NAMES = [
  'Fresh data',
  'Evidence',
  'Concentration',
  'Value at risk',
  'Loss per trade',
  'A way out',
];

const NO_POSITION: Finding = { result: 'not-applicable', detail: 'no position is opened' };
const NOTHING_BOUGHT: Finding = { result: 'not-applicable', detail: 'nothing is bought' };
const SWITCHED_OFF: Finding = { result: 'not-applicable', detail: 'the constitution is switched off' };

interface Position {
  /** Percent of capital; negative for a short. */
  share: number;
  plan: Plan | null;
}

interface Opening extends Position {
  concentration: Finding;
  lossPerTrade: Finding;
  wayOut: Finding;
}

const NOTHING_OPENED: Opening = {
  share: 0,
  plan: null,
  concentration: NO_POSITION,
  lossPerTrade: NO_POSITION,
  wayOut: NO_POSITION,
};

/** A position to open: a long (1) or a short (-1), of that strength, beside the percentage of capital that is held. */
interface Intent {
  direction: 1 | -1;
  strength: number;
  heldShare: number;
}

const moveToStop = ({ entry, stop }: Plan): number => (Math.abs(entry - stop) / entry) * 100;

/** `varLeaves` is the share of the size that the article on VaR leaves. */
function open(
  { direction, strength, heldShare }: Intent,
  varLeaves: number,
  dossier: Dossier,
  terms: Terms,
): Opening {
  const { rules, horizonDays } = terms;
  const exit = planExit(direction, dossier, rules);
  if ('impossible' in exit)
    return { ...NOTHING_OPENED, wayOut: { result: 'vetoed', detail: exit.impossible } };
  const { plan, basis } = exit;
  const valueAtRisk = factsIn(dossier).get('var.1d')?.value;
  const stopMove = moveToStop(plan);
  const asked = shareWanted(strength, stopMove, rules);
  // A cut is taken from what the cap allows, or a near stop would hide it.
  const bought = varLeaves < 1 ? Math.min(asked, rules.assetCap) * varLeaves : asked;
  const { share, ...findings } = limitSize(
    {
      wantedShare: direction === 1 ? bought : Math.min(asked, (rules.largestShort * rules.assetCap) / 100),
      heldShare,
      stopMove,
      varMove: valueAtRisk === undefined ? null : Math.max(0, -valueAtRisk),
    },
    terms,
  );
  const detail = `stop at ${formatPrice(plan.stop)} (${basis}), target at ${formatPrice(plan.target)}, within ${plural(horizonDays, 'day')}`;
  return { share: direction * share, plan, ...findings, wayOut: { result: 'passed', detail } };
}

function rule(findings: Finding[]): Ruling {
  const articles: Article[] = findings.map((finding, index) => ({
    number: index + 1,
    name: ARTICLE_NAMES[index] ?? '',
    ...finding,
  }));
  const has = (result: Article['result']): boolean => articles.some((article) => article.result === result);
  return { result: has('vetoed') ? 'vetoed' : has('reduced') ? 'reduced' : 'approved', articles };
}

/** Toward zero, so that rounding never takes a position past a limit. */
const truncate = (value: number, decimals: number): number =>
  roundTo(Math.trunc(roundTo(value * 10 ** decimals, 6)) / 10 ** decimals, decimals);

/** A trade is approved although an article could not be checked, so the verdict itself has to say so. */
export function uncheckedWarnings({ action, ruling }: Decision): string[] {
  if (action === 'HOLD') return [];
  return ruling.articles
    .filter(({ result }) => result === 'unchecked')
    .map(({ name, detail }) => `${name} is not checked: ${detail}.`);
}

/** The action, what stopped it if something did, and where its prices end if they are old. */
export function headlineOf(
  action: Action,
  { bars }: Dossier,
  { oldPrices }: Terms,
  stopped?: string,
): string {
  const call = stopped ? `${action}, ${stopped}` : action;
  return oldPrices
    ? `${call}${stopped ? ';' : ','} on old prices that end on ${bars.last.slice(0, 10)}`
    : call;
}

/** What the verdict asks of whoever holds that. */
interface Call {
  action: Action;
  held: Held | null;
  sellShare: number | null;
}

function decisionOn(
  { action, held, sellShare }: Call,
  { share: opened, plan }: Position,
  ruling: Ruling,
  dossier: Dossier,
  terms: Terms,
): Decision {
  const unit = unitOf(dossier.instrument);
  const veto = ruling.articles.find(({ result }) => result === 'vetoed');
  if (veto || action === 'HOLD') {
    return {
      action: 'HOLD',
      headline: headlineOf(action, dossier, terms, veto && `vetoed: ${veto.detail}`),
      position: null,
      shareOfCapital: null,
      ...(terms.onSleeve && { onSleeve: true }),
      plan: null,
      sizing: null,
      step: isHolding(held) ? 'hold' : 'stay-out',
      held,
      sellShare: null,
      sale: null,
      unit,
      ruling,
    };
  }
  const sold = sellShare !== null && isHolding(held) ? planSale(sellShare, held, dossier, terms) : null;
  const isTrim = sold !== null && sold.part < 1;
  const heldShare = held?.share ?? null;
  const share = !isTrim ? opened : heldShare === null ? null : heldShare * (1 - sold.part);
  const shareOfCapital = share === null ? null : truncate(share, 4);
  const stepToSell = opened < 0 ? 'short' : isTrim ? 'trim' : sold ? 'exit' : 'stay-out';
  return {
    action,
    headline: headlineOf(action, dossier, terms),
    position: share === null ? null : truncate((share / terms.rules.assetCap) * 100, 2),
    shareOfCapital,
    ...(terms.onSleeve && { onSleeve: true }),
    plan,
    sizing: plan && sizePosition(truncate(opened, 4), plan, held, terms, dossier.instrument),
    step: action === 'BUY' ? stepToBuy(opened, held) : stepToSell,
    held,
    sellShare,
    sale: sold?.sale ?? null,
    unit,
    ruling,
  };
}

/** That share of the cap, with a stop and a target where the prices allow them. */
function unlimited({ direction, strength }: Intent, dossier: Dossier, { rules }: Terms): Position {
  const exit = planExit(direction, dossier, rules);
  return { share: (direction * strength * rules.assetCap) / 100, plan: 'plan' in exit ? exit.plan : null };
}

/** Null when nothing is opened. A SELL that only trims a holding does not go short. */
function intentOf({ action, held, sellShare }: Call, strength: number, { account }: Terms): Intent | null {
  if (action === 'BUY') return { direction: 1, strength, heldShare: held?.share ?? 0 };
  const goesShort = action === 'SELL' && account.allowShorts && (sellShare === 1 || !isHolding(held));
  return goesShort ? { direction: -1, strength, heldShare: 0 } : null;
}

/** The risk manager's last word on a proposal, article by article. */
export function applyConstitution(
  { action, size, sellStrength = size, winningPoints }: Proposal,
  dossier: Dossier,
  asked: Terms,
): Decision {
  const terms = sizingTerms(asked);
  const { rules } = terms;
  const sellShare = action === 'SELL' ? sellShareOf(sellStrength, rules) : null;
  const call = { action, sellShare, held: heldAtEntry(dossier, terms) };
  const intent = intentOf(call, size, terms);
  if (isOff(terms, 'constitution')) {
    const position = intent ? unlimited(intent, dossier, terms) : NOTHING_OPENED;
    return decisionOn(call, position, rule(ARTICLE_NAMES.map(() => SWITCHED_OFF)), dossier, terms);
  }
  const { leaves, ...valueAtRisk } =
    action === 'BUY' ? bearableVar(factsIn(dossier), dossier, rules) : { ...NOTHING_BOUGHT, leaves: 1 };
  const opening = intent ? open(intent, leaves, dossier, terms) : NOTHING_OPENED;

  const ruling = rule([
    liveMarket(dossier, terms),
    action === 'HOLD'
      ? { result: 'not-applicable', detail: 'no side won' }
      : soundEvidence(winningPoints, rules),
    opening.concentration,
    valueAtRisk,
    opening.lossPerTrade,
    (action !== 'HOLD' && withinCosts(opening.plan, factsIn(dossier), dossier, terms)) || opening.wayOut,
  ]);
  return decisionOn(call, opening, ruling, dossier, terms);
}
