import { applyAny, isOnOneAsset, type AnyEvent, type AnySession } from '../../shared/debate/any-session';
import type { Failure } from '../../shared/debate/events';
import type { ModelChoice } from '../../shared/models';
import type { Session } from '../../shared/debate/session';
import { stopsDebate } from '../../shared/debate/standing';
import { trustingRuleAgents } from '../dossier/check/check-text';
import { compileSubjects } from '../dossier/check/subjects';
import { ModelFault } from '../models/models';
import type { Step, Turn } from './format';
import { formatOf } from './formats';
import { holderStopOf, levelsOf } from './levels/levels';
import { memoStep } from './memo/chair';
import { researchStep, withResearchWarnings } from './research/research';
import type { ToolSources } from './research/tools/tool';

/** What the round loop needs from its caller. */
interface Runner {
  /** Stores the event. It is shown only after that. */
  record(event: AnyEvent): void;
  ask(turn: Turn<AnyEvent>, choice: ModelChoice): Promise<AnyEvent>;
  signal: AbortSignal;
  /** Awaited before each step and each rule agent's turn. They never wait, so a whole debate would hold the thread. */
  pause?: (() => Promise<void>) | undefined;
  /** Without them, a deep debate does no research. */
  tools?: ToolSources;
}

/** The format's next step. A verdict on one asset gets its levels and its memo here, so that a bare decision can go without. */
function nextStep(session: AnySession): Step<AnyEvent> {
  const step = formatOf(session).next(session);
  if (!('event' in step) || step.event.type !== 'verdict' || !isOnOneAsset(session)) return step;
  const verdict = withResearchWarnings(step.event.verdict, session);
  return memoStep(session, {
    ...verdict,
    levels: levelsOf(verdict, session),
    ...holderStopOf(verdict, session),
  });
}

/** Runs a debate from wherever its log stands to its verdict or failure. Rejects when the signal aborts. */
export async function runDebate<Kind extends AnySession>(from: Kind, runner: Runner): Promise<Kind> {
  let session = from;
  const record = (event: AnyEvent): void => {
    runner.record(event);
    session = applyAny(session, event);
  };
  const stops: Failure[] = [];
  const askModel = async (turn: Turn<AnyEvent>): Promise<void> => {
    const choice = session.terms.seating[turn.seat];
    if (!choice) return;
    try {
      record(await runner.ask(turn, choice));
    } catch (error) {
      if (!(error instanceof ModelFault) || runner.signal.aborted) throw error;
      const failure = { message: error.message, fault: error.fault, parts: error.parts };
      // A stopped turn leaves nothing in the log, so no format counts without it, and resuming asks it again.
      if (stopsDebate(failure.fault) && !turn.isDispensable) stops.push(failure);
      else record(turn.failed(choice, failure));
    }
  };

  if (runner.pause) await compileSubjects(runner.pause);
  while (session.status === 'running') {
    await runner.pause?.();
    runner.signal.throwIfAborted();
    const research = runner.tools && isOnOneAsset(session) ? await researchStep(session, runner.tools) : null;
    const step = research ?? nextStep(session);
    if ('event' in step) {
      record(step.event);
      continue;
    }
    for (const turn of step.turns.filter(({ seat }) => !session.terms.seating[seat])) {
      await runner.pause?.();
      record(turn.byRules());
    }
    // Calls in flight are being paid for, so each is allowed to finish whatever happens to the others.
    const outcomes = await Promise.allSettled(step.turns.map(askModel));
    const broken = outcomes.find((outcome) => outcome.status === 'rejected');
    if (broken) throw broken.reason;
    if (stops[0]) record({ type: 'failed', failure: stops[0] });
  }
  return session;
}

const askNoModel: Runner['ask'] = () => Promise.reject(new Error('A debate of rule agents asks no model.'));

/** Runs a debate and stores nothing. `SessionLog.create` takes the events, if the debate turns out to be worth keeping. */
export async function debateInMemory<Kind extends AnySession>(
  from: Kind,
  {
    signal = new AbortController().signal,
    ask = askNoModel,
    pause,
  }: Partial<Omit<Runner, 'record' | 'tools'>> = {},
): Promise<{ events: AnyEvent[]; ended: Kind }> {
  const events: AnyEvent[] = [];
  const ended = await runDebate(from, { signal, ask, pause, record: (event) => void events.push(event) });
  return { events, ended };
}

/** The same debate with a rule agent in every seat: at once, and with nothing stored. */
export function debateByRules<Kind extends AnySession>(
  from: Kind,
  next: (session: Kind) => Step<AnyEvent> = nextStep,
): Kind {
  let session = from;
  while (session.status === 'running') {
    const step = next(session);
    const events = 'event' in step ? [step.event] : step.turns.map((turn) => turn.byRules());
    session = events.reduce(applyAny<Kind>, session);
  }
  return session;
}

/** The verdict of `debateByRules` in a fraction of the time, for backtests. It is not for showing: its figures were not checked, and it has no levels or memo. */
export function decideByRules(session: Session): Session {
  const { dossier, terms } = session;
  const decided = trustingRuleAgents(dossier, (copy) =>
    debateByRules({ ...session, dossier: copy, terms: { ...terms, seating: {} } }, formatOf(session).next),
  );
  return { ...decided, dossier, terms };
}
