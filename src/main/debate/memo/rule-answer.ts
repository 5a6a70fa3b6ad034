import type { MemoNote } from '../../../shared/debate/memo';
import type { Session } from '../../../shared/debate/session';
import { VOTE_SIGNS, type CheckedText } from '../../../shared/debate/statement';
import type { Verdict } from '../../../shared/debate/verdict';
import { hasOwnDocuments } from '../../../shared/documents/document';
import { capitalised, plural } from '../../../shared/figures';
import { createChecker } from '../../dossier/check/check-text';
import { FactReader } from '../fact-reader';
import { plainPassage } from '../transcript';
import { recogniseQuestion, type Asked } from './recognise-question';

/** How sure the call is, in words that claim no more than the odds do. */
function sureness({ odds }: Verdict): string {
  if (typeof odds?.right !== 'number') return ', though there are no odds on the call';
  const percent = Math.round(odds.right * 100);
  if (percent < 48) return ', though such a call is more often wrong than right';
  return percent <= 55 ? ', though the call is about a coin toss' : ', and the odds lean the same way';
}

/** Why the verdict is what it is, whatever the user holds. It has no capital and no full stop. */
function reasonFor(verdict: Verdict): string {
  const { action, proposed, synthesis, horizonDays } = verdict;
  const span = `the next ${plural(horizonDays, 'day')}`;
  if (action !== 'HOLD') {
    return `the evidence favours ${action === 'BUY' ? 'buying' : 'selling'} for ${span}${sureness(verdict)}`;
  }
  if (proposed === 'HOLD') return `neither case is strong enough for a trade over ${span}`;
  return `the debate came to ${proposed}, but ${synthesis?.overruled ? 'the jury overruled' : 'a risk limit vetoed'} it`;
}

function replyToBuying({ action, step }: Verdict): string {
  if (action !== 'BUY') return "Don't buy now";
  return step === 'hold' ? 'Add nothing, since you hold enough already' : step === 'add' ? 'Add' : 'Buy';
}

function replyToSelling({ action, sellShare, held, step }: Verdict): string {
  if (held && !Number(held.units ?? held.value) && !held.share) return 'You hold none to sell';
  if (action !== 'SELL') return step === 'add' ? "Don't sell; add" : "Don't sell now";
  const share = sellShare ?? 1;
  return share < 1 ? `Sell ${Math.round(share * 100)}% of what you hold` : 'Sell all that you hold';
}

/** It names the trade and never says yes or no, so that it stays true however the question was put. */
function replyTo({ trade }: Asked, verdict: Verdict): string {
  if (trade === 'buy') return replyToBuying(verdict);
  if (trade === 'sell') return replyToSelling(verdict);
  if (verdict.action === 'HOLD') return 'Change nothing';
  return verdict.action === 'BUY' ? replyToBuying(verdict) : replyToSelling(verdict);
}

/** Whether to trade now. It tells nothing of the user. */
export function answerOnTrading(verdict: Verdict): CheckedText {
  const reason = reasonFor(verdict);
  return plainPassage(verdict.action === 'HOLD' ? `No trade now: ${reason}.` : `${capitalised(reason)}.`);
}

export function ruleAnswer({ dossier: { question, symbol } }: Session, verdict: Verdict): CheckedText {
  if (question === undefined) return answerOnTrading(verdict);
  const reason = reasonFor(verdict);
  const asked = recogniseQuestion(question, symbol);
  return plainPassage(
    asked
      ? `${replyTo(asked, verdict)}: ${reason}.`
      : `The rule agent can't answer that question; a model in the chair can. On whether to trade now, ${reason}.`,
  );
}

function earningsNote({ dossier }: Session, { horizonDays, odds }: Verdict): string {
  const days = new FactReader(dossier).get('earnings.days');
  if (Number.isNaN(days))
    return 'The date of the next earnings is not known, so the odds make no allowance for them.';
  if (days > horizonDays) return 'The next earnings fall after that span, so debate it again nearer the day.';
  const widened = odds && dossier.forecast?.earningsMove !== undefined ? ' The odds allow for a jump.' : '';
  return `Earnings fall within that span, and nothing here tells which way they will go.${widened}`;
}

/** In percent of capital, less overlap than this is no reason to hold back. */
const NOTABLE_OVERLAP = 10;

/** What the position adds to the verdict. A sale's own gain and tax stand in the verdict's step. */
function positionNotes(
  { dossier, terms }: Session,
  { action, horizonDays, plan, holderStop }: Verdict,
  asked: Asked | null,
): CheckedText[] {
  if (action === 'SELL') return [];
  const facts = new FactReader(dossier);
  const [maySell, mayBuy] = [
    asked !== null && asked.trade !== 'buy',
    action === 'BUY' || asked?.trade === 'buy',
  ];
  const overlap = ['held.correlated', 'held.sector'].find((id) => facts.get(id) >= NOTABLE_OVERLAP) ?? '';
  const [stop, price] = [plan?.stop ?? holderStop?.price, dossier.forecast?.price];
  const lostAtStop = stop && price ? facts.get('held') * (1 - stop / price) : 0;
  const claims = [
    facts.sayIf(
      facts.get('held') > terms.rules.assetCap,
      () =>
        'Your position is over your cap on one asset. The verdict asks for no sale, but its size alone is a reason to trim.',
      'held',
    ),
    facts.sayIf(
      maySell && facts.get('held') <= terms.rules.assetCap && lostAtStop > terms.rules.lossPerTrade,
      () =>
        'At the stop, your position would lose more than your limit on one trade. That is a reason to trim, whatever the price does.',
      'held',
    ),
    facts.sayIf(
      maySell && facts.has('held.gain'),
      ({ size }) =>
        `Your position shows a ${facts.get('held.gain') < 0 ? 'loss' : 'gain'} of ${size('held.gain')}.`,
    ),
    facts.sayIf(
      maySell && facts.get('held.days_to_long') <= 2 * horizonDays,
      ({ value }) => `Days until your next lot is long-term: ${value('held.days_to_long')}.`,
    ),
    facts.sayIf(
      mayBuy && overlap !== '',
      ({ value }) =>
        `Other holdings ${overlap === 'held.sector' ? 'in its sector' : 'that move with it'} are already ${value(overlap)} of your capital.`,
    ),
  ];
  return claims.flatMap((claim) => (claim ? createChecker(dossier)(claim) : []));
}

/** Rule agents quote the documents and give them no weight, which matters when they lean against the call. */
function documentNotes({ dossier, rounds }: Session, { action }: Verdict): MemoNote[] {
  const highlights =
    dossier.reading?.highlights.filter(({ topic }) => topic !== 'question' && topic !== 'move') ?? [];
  // Nearly every annual report adds a risk factor, so counting them would tilt every company down.
  const reported = highlights.filter(({ topic }) => topic !== 'new-risk');
  const lean = Math.sign(reported.reduce((sum, highlight) => sum + highlight.lean, 0));
  const isReadByModel = rounds.some(({ statements }) => statements.some(({ model }) => model !== null));
  if (isReadByModel || highlights.length === 0) return [];
  const against = lean !== 0 && lean === -VOTE_SIGNS[action] ? ' On balance they point the other way.' : '';
  const note = plainPassage(
    `The documents are quoted below, but the rules give them no weight in the vote.${against}`,
  );
  // It may tell how the user's own documents lean.
  return [hasOwnDocuments(dossier) ? { ...note, personal: true } : note];
}

export function ruleNotes(session: Session, verdict: Verdict): MemoNote[] {
  const { dossier } = session;
  const asked = dossier.question === undefined ? null : recogniseQuestion(dossier.question, dossier.symbol);
  const found = dossier.reading?.highlights.filter(({ topic }) => topic === 'question') ?? [];
  const personal = [
    ...(asked?.aboutEarnings ? [plainPassage(earningsNote(session, verdict))] : []),
    ...positionNotes(session, verdict, asked),
    ...(asked?.hasMore
      ? [plainPassage("The rule agent can't weigh the rest of your question; a model in the chair can.")]
      : []),
    ...found.map(({ text, cites }) => createChecker(dossier)({ text, facts: cites })),
  ];
  return [...personal.map((note) => ({ ...note, personal: true })), ...documentNotes(session, verdict)];
}
