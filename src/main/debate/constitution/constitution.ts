import { sizingTerms } from '../../../shared/backtest/sleeve';
import type { Dossier } from '../../../shared/dossier/dossier';
import type { Terms } from '../../../shared/debate/events';
import { formatPrice, plural } from '../../../shared/figures';
import type { Action, CheckedText } from '../../../shared/debate/statement';
import type { Article, Plan, Ruling, Verdict } from '../../../shared/debate/verdict';
import { roundTo } from '../../analysis/statistics';
import { factsIn } from '../../dossier/fact-index';
import { isOff } from '../switches';
import { planExit } from './exit-plan';
import { limitSize, sizePosition } from './sizing';
import { bearableVar, liveMarket, soundEvidence, varLimit, withinCosts, type Finding } from './vetoes';

export interface Proposal {
  action: Action;
  /** The share of the per-asset cap that the debate asks for, 0 to 100. */
  size: number;
  winningPoints: readonly CheckedText[];
}

export type Decision = Pick<
  Verdict,
  'action' | 'headline' | 'position' | 'shareOfCapital' | 'onSleeve' | 'plan' | 'sizing' | 'ruling'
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

function open(direction: 1 | -1, size: number, dossier: Dossier, terms: Terms): Opening {
  const { rules, horizonDays } = terms;
  const facts = factsIn(dossier);
  const exit = planExit(direction, facts, rules);
  if ('impossible' in exit)
    return { ...NOTHING_OPENED, wayOut: { result: 'vetoed', detail: exit.impossible } };
  const { plan, basis } = exit;
  const valueAtRisk = facts.get('var.1d')?.value;
  const { share, ...findings } = limitSize(
    {
      wantedShare: (size * rules.assetCap) / 100,
      heldShare: direction === 1 ? (facts.get('held')?.value ?? 0) : 0,
      stopMove: (Math.abs(plan.entry - plan.stop) / plan.entry) * 100,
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

function decisionOn(
  action: Action,
  { share, plan }: Position,
  ruling: Ruling,
  dossier: Dossier,
  terms: Terms,
): Decision {
  const veto = ruling.articles.find(({ result }) => result === 'vetoed');
  if (veto || action === 'HOLD') {
    return {
      action: 'HOLD',
      headline: headlineOf(action, dossier, terms, veto && `vetoed: ${veto.detail}`),
      position: null,
      shareOfCapital: null,
      plan: null,
      sizing: null,
      ruling,
    };
  }
  const shareOfCapital = truncate(share, 4);
  return {
    action,
    headline: headlineOf(action, dossier, terms),
    position: truncate((share / terms.rules.assetCap) * 100, 2),
    shareOfCapital,
    ...(terms.onSleeve && { onSleeve: true }),
    plan,
    sizing: plan && sizePosition(shareOfCapital, plan, terms, dossier.instrument),
    ruling,
  };
}

/** The size that the debate asked for, with a stop and a target where the prices allow them. */
function unlimited(direction: 1 | -1, size: number, dossier: Dossier, { rules }: Terms): Position {
  const exit = planExit(direction, factsIn(dossier), rules);
  return { share: (direction * size * rules.assetCap) / 100, plan: 'plan' in exit ? exit.plan : null };
}

/** The risk manager's last word on a proposal, article by article. */
export function applyConstitution(
  { action, size, winningPoints }: Proposal,
  dossier: Dossier,
  asked: Terms,
): Decision {
  const terms = sizingTerms(asked);
  const { rules } = terms;
  const direction = action === 'BUY' ? 1 : action === 'SELL' && terms.account.allowShorts ? -1 : null;
  if (isOff(terms, 'constitution')) {
    const position = direction ? unlimited(direction, size, dossier, terms) : NOTHING_OPENED;
    return decisionOn(action, position, rule(ARTICLE_NAMES.map(() => SWITCHED_OFF)), dossier, terms);
  }
  const opening = direction
    ? open(direction, direction === 1 ? size : Math.min(size, rules.largestShort), dossier, terms)
    : NOTHING_OPENED;

  const ruling = rule([
    liveMarket(dossier, terms),
    action === 'HOLD'
      ? { result: 'not-applicable', detail: 'no side won' }
      : soundEvidence(winningPoints, rules),
    opening.concentration,
    action === 'BUY'
      ? bearableVar(factsIn(dossier), varLimit(dossier, rules))
      : { result: 'not-applicable', detail: 'nothing is bought' },
    opening.lossPerTrade,
    (action !== 'HOLD' && withinCosts(opening.plan, factsIn(dossier), dossier, terms)) || opening.wayOut,
  ]);
  return decisionOn(action, opening, ruling, dossier, terms);
}
