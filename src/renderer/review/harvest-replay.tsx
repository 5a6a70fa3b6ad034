import type { ReactNode } from 'react';
import { IMPORTED_NOTICE } from '../../shared/harvest/audit';
import type { HarvestSession, ImportedSession } from '../../shared/harvest/session';
import { describeRules } from '../../shared/harvest/wording';
import { AuditResult, AuditRounds } from '../harvest/imported-view';
import { PanelVotes } from '../harvest/panel-votes';
import { PlanCard, useOrdersStatus } from '../harvest/plan-card';
import type { ReplayParts } from './asset-replay';

type Props = ReplayParts & { session: HarvestSession | ImportedSession; title: string };

function Plan({ session }: { session: HarvestSession }): ReactNode {
  const status = useOrdersStatus(session);
  return (
    session.outcome && <PlanCard session={session} outcome={session.outcome} chosen={null} status={status} />
  );
}

function Debate({ session, step }: Pick<Props, 'session' | 'step'>): ReactNode {
  if (session.format === 'imported') {
    const { audit } = session;
    return (
      <>
        {step.kind === 'verdict' && <AuditResult audit={audit} />}
        <p>Positions: {audit.positions.map(({ symbol }) => symbol).join(', ') || 'none'}.</p>
        <AuditRounds rounds={audit.rounds.toReversed()} />
      </>
    );
  }
  return (
    <>
      <Plan session={session} />
      {session.dossiers.length > 0 ? (
        <PanelVotes session={session} live={[]} />
      ) : (
        <p className="muted">There was no position to debate.</p>
      )}
    </>
  );
}

export function HarvestReplay({ session, title, step, note, aside }: Props): ReactNode {
  return (
    <section className="page harvest" aria-label="Debate" tabIndex={0}>
      <header className="row">
        <h1>{title}</h1>
        <span className="muted">
          {session.format === 'harvest' && `${session.book.today}, under ${describeRules(session.book)}. `}
          It makes no call on prices, so there is no chart and no later outcome to reveal.
        </span>
      </header>
      {session.format === 'imported' && <p className="callout">{IMPORTED_NOTICE}</p>}
      {note}
      {aside ?? <Debate session={session} step={step} />}
    </section>
  );
}
