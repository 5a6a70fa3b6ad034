import type { SessionEvent } from '../../../shared/debate/events';
import type { Memo } from '../../../shared/debate/memo';
import type { Session } from '../../../shared/debate/session';
import type { Verdict } from '../../../shared/debate/verdict';
import { CHAIR, describeChairFailure } from '../../../shared/debate/war-room';
import type { PlannedCall } from '../../models/models';
import type { Step, Turn } from '../format';
import { effortAt, isCompact, plannedCall, promptsFor } from '../prompt/fit';
import { chairByRules } from '../war-room/rule-chair';
import { memoQuestion } from './model-memo';
import { memoTask } from './prompts';
import { answerOnTrading } from './rule-answer';
import { memoByRules } from './rule-memo';

/** Typical lengths, for estimates. `told` is the verdict, or all but the task in a compact prompt. */
const TOKENS = { told: 350, compact: 250, full: 900 };

/** The rule agent's report has no memo, which can be written from the log at any time. */
function chaired(session: Session, verdict: Verdict, memo?: Memo): SessionEvent {
  const { summary, dissent } = verdict.panel
    ? chairByRules(session, verdict.panel.final)
    : { summary: answerOnTrading(verdict), dissent: null };
  const written = memo ? { model: memo.model, summary: memo.answer, memo } : { model: null, summary };
  return { type: 'chaired', report: { status: 'spoke', ...written, dissent } };
}

function chairTurn(session: Session, verdict: Verdict): Turn {
  return {
    seat: CHAIR,
    round: null,
    isDispensable: true,
    byRules: () => chaired(session, verdict),
    byModel(choice) {
      const question = memoQuestion(session, verdict, choice);
      return {
        ...question,
        effort: effortAt(session.terms),
        read: (json) => chaired(session, verdict, question.read(json)),
      };
    },
    failed: ({ model }, { message, fault }) => ({
      type: 'chaired',
      report: { status: 'failed', model, reason: message, fault },
    }),
  };
}

/** The chair's turn on code's verdict, and then that verdict with its memo. A chair that fails costs only its words. */
export function memoStep(session: Session, verdict: Verdict): Step {
  const { chair } = session;
  if (!chair) return { turns: [chairTurn(session, verdict)] };
  const memo = (chair.status === 'spoke' && chair.memo) || memoByRules(session, verdict);
  const failure =
    chair.status === 'failed' ? [`${describeChairFailure({ memo }, chair)} ${chair.reason}`] : [];
  return {
    event: { type: 'verdict', verdict: { ...verdict, warnings: [...verdict.warnings, ...failure], memo } },
  };
}

/** `retold` is how many tokens of debate a full prompt will hold. */
export function plannedMemo(session: Session, retold: number): PlannedCall[] {
  const choice = session.terms.seating[CHAIR];
  if (!choice) return [];
  const task = memoTask(session).join('\n');
  const prompts = promptsFor(session, choice, task, [{ system: '', user: task }]);
  const calls = isCompact(choice)
    ? plannedCall(choice, () => prompts, TOKENS.told, TOKENS.compact)
    : plannedCall(choice, () => prompts, retold + TOKENS.told, TOKENS.full).map((call) => ({
        ...call,
        effort: effortAt(session.terms),
      }));
  return calls.map((call) => ({ ...call, isDispensable: true }));
}
