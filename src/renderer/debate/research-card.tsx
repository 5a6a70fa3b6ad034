import type { ReactNode } from 'react';
import { RESEARCHERS, findingsIn, isResearcher, type ResearchStep } from '../../shared/debate/research';
import { seatName } from '../../shared/debate/seats';
import type { Session } from '../../shared/debate/session';
import type { LiveTurn } from '../../shared/debate/session-views';
import { plural } from '../../shared/figures';
import { inWindow } from '../../shared/message';
import { storedMessage } from '../../shared/old-sentences';
import { PromptButton } from '../review/inspector';
import { Lookups } from './transcript/lookups';
import { Passage } from './transcript/passage';
import { LiveWords, Speaker } from './transcript/statement-card';

function Step({ step }: { step: ResearchStep }): ReactNode {
  const prompt = <PromptButton seat={step.agent} round={step.round} model={step.model} />;
  if (step.status === 'failed') {
    return (
      <p className="callout failure">
        <b>The call failed.</b> {inWindow(storedMessage(step.reason, step.parts))} {prompt}
      </p>
    );
  }
  if (step.status === 'reported') {
    return (
      <div>
        <b>{step.findings.length > 0 ? 'Found' : 'Found nothing to add.'}</b> {prompt}
        <ul className="findings">
          {step.findings.map((finding, index) => (
            <li key={index}>
              <Passage passage={finding} />
            </li>
          ))}
        </ul>
      </div>
    );
  }
  return (
    <div>
      <Lookups calls={step.lookups ?? step.calls} />
      {prompt}
    </div>
  );
}

/** What each researcher asked, read and found. It folds away once there is a verdict. */
export function ResearchCard({ session, live }: { session: Session; live: LiveTurn[] }): ReactNode {
  const { research = [], terms, verdict } = session;
  const turns = live.filter(({ seat }) => isResearcher(seat));
  if (research.length === 0 && turns.length === 0) return null;
  const asked = research.flatMap((step) => (step.status === 'asked' ? step.calls : []));
  const failed = research.filter(({ status }) => status === 'failed').length;
  return (
    <section className="card research" aria-label="Research">
      <details open={!verdict}>
        <summary>
          <h2>Research</h2>{' '}
          <span className="muted">
            {plural(asked.length, 'look-up')}, {plural(findingsIn(research).length, 'finding')}
            {failed > 0 && `; ${plural(failed, 'researcher')} failed`}
          </span>
        </summary>
        {RESEARCHERS.map((seat) => {
          const steps = research.filter(({ agent }) => agent === seat);
          const turn = turns.find((call) => call.seat === seat);
          const last = steps.at(-1);
          if (!last && !turn) return null;
          return (
            <article key={seat} aria-label={seatName(seat)} aria-busy={Boolean(turn)}>
              <Speaker seat={seat} model={last && !turn ? last.model : (terms.seating[seat]?.model ?? null)}>
                {turn && <span className="pulse" aria-hidden />}{' '}
                {turn?.progress.kind === 'text' && 'not yet checked'}
              </Speaker>
              {steps.map((step) => (
                <Step key={step.round} step={step} />
              ))}
              {turn && <LiveWords progress={turn.progress} />}
            </article>
          );
        })}
      </details>
    </section>
  );
}
