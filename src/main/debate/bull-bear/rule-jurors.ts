import type { Juror, Side } from '../../../shared/debate/bull-bear';
import type { Dossier } from '../../../shared/dossier/dossier';
import { isTextbook, type Rules } from '../../../shared/settings/rules';
import { sum } from '../../analysis/statistics';
import { withBaseRates, type RuleReading } from '../base-rates/attach';
import { varLimit } from '../constitution/vetoes';
import type { Cited } from '../draft';
import { FactReader } from '../fact-reader';
import { signalsIn } from './signals';
import { TURBULENT } from './signals/risk';
import type { Family } from './signals/signal';

export interface BallotDraft {
  vote: Side | 'neither';
  reason: Cited;
}

type RuleJuror = (facts: FactReader, rules: Rules) => BallotDraft;

/** Votes for the side whose signals of these families lead by the margin. */
const weighing =
  (families: Family[], margin: number, undecided: string): RuleJuror =>
  (facts, rules) => {
    const signals = signalsIn(facts.dossier, rules)
      .filter(({ family }) => families.includes(family))
      .sort((a, b) => b.strength - a.strength);
    const lead = sum(signals.map(({ side, strength }) => (side === 'bull' ? strength : -strength)));
    const best = signals.find(({ side }) => side === (lead > 0 ? 'bull' : 'bear'));
    if (!best || Math.abs(lead) < margin) return { vote: 'neither', reason: { text: undecided, facts: [] } };
    return { vote: best.side, reason: { ...best.claim, text: `I go by ${best.name}. ${best.claim.text}` } };
  };

/** `name` is that of the reading which a vote for a side rests on. */
function judgeRisk(facts: FactReader, rules: Rules): BallotDraft & { name?: string } {
  if (!facts.has('var.1d', 'volatility.30d')) {
    return {
      vote: 'neither',
      reason: { text: 'There are no daily returns to judge the risk by.', facts: [] },
    };
  }
  const limit = varLimit(facts.dossier, rules);
  const turbulent = facts.get('volatility.30d') >= TURBULENT[facts.dossier.instrument.assetClass];
  const ballot = (
    vote: BallotDraft['vote'],
    finding: string,
    name?: string,
  ): ReturnType<typeof judgeRisk> => ({
    vote,
    name,
    reason: facts.say(
      (q) => `VaR is ${q.value('var.1d')} and volatility is ${q.value('volatility.30d')}. ${finding}`,
    ),
  });
  if (!isTextbook(rules)) {
    const finding =
      facts.get('var.1d') < limit
        ? 'The bad days are worse than the limit. That cuts the size, and favours neither side.'
        : 'The bad days are within the limit, and favour neither side.';
    return ballot('neither', finding);
  }
  if (facts.get('var.1d') < limit)
    return ballot('bear', 'The bad days are worse than the limit.', 'a VaR beyond the limit');
  if (turbulent && facts.get('change.30d') < 0)
    return ballot('bear', 'That is turbulent, in a falling month.', 'a turbulent, falling month');
  if (!turbulent && facts.get('var.1d') > limit / 2 && facts.get('change.30d') > 0) {
    return ballot('bull', 'That is modest risk, and the month has paid for it.', 'a calm, rising month');
  }
  return ballot('neither', 'The risk is bearable, and decides nothing.');
}

/** The risk juror's reading, if it favours a side. The other jurors go by the signals. */
export function riskJurorReadings(dossier: Dossier, rules: Rules): RuleReading[] {
  const { vote, name = '', reason } = judgeRisk(new FactReader(dossier), rules);
  return vote === 'neither'
    ? []
    : withBaseRates([{ rule: 'juror.risk', name, side: vote, claim: reason }], dossier);
}

const riskJuror: RuleJuror = (facts, rules) => {
  const { vote, reason } = judgeRisk(facts, rules);
  const [rated] = facts.dossier.baseRates ? riskJurorReadings(facts.dossier, rules) : [];
  return { vote, reason: rated?.claim ?? reason };
};

const RULE_JURORS: Record<Juror, RuleJuror> = {
  'juror-trend': weighing(['trend', 'momentum'], 0.8, 'Trend and momentum do not lean far either way.'),
  'juror-reversion': weighing(['reversion'], 0.5, 'Nothing is stretched enough to snap back.'),
  'juror-risk': riskJuror,
};

export function voteByRules(juror: Juror, dossier: Dossier, rules: Rules): BallotDraft {
  return RULE_JURORS[juror](new FactReader(dossier), rules);
}
