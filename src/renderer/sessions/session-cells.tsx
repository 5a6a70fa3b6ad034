import type { ReactNode } from 'react';
import { labelsOf, type SessionSummary } from '../../shared/debate/session-views';
import { linkTo, pageOf } from '../route';
import { ActionBadge } from '../ui/action-badge';

/** A deleted session has no page to link to. */
export function SymbolCell({ session, deleted }: { session: SessionSummary; deleted?: boolean }): ReactNode {
  const { id, symbol, name } = session;
  return (
    <>
      {deleted ? <b>{symbol}</b> : <a href={linkTo(pageOf(session), id)}>{symbol}</a>}{' '}
      {labelsOf(session).map(({ text, caution }) => (
        <span key={text}>
          <span className={caution ? 'tag warn' : 'tag'}>{text}</span>{' '}
        </span>
      ))}
      <span className="muted">{name}</span>
    </>
  );
}

export function VerdictCell({ session: { verdict, plan, status } }: { session: SessionSummary }): ReactNode {
  if (verdict) {
    return (
      <span title={verdict.headline}>
        <ActionBadge action={verdict.action} />{' '}
        {verdict.headline !== verdict.action && <small>{verdict.headline}</small>}
      </span>
    );
  }
  if (plan) return <span title={plan}>{plan}</span>;
  return <span className="muted">{status === 'running' ? 'Running…' : `No verdict: ${status}`}</span>;
}

export function agentsOf({ origin, models }: SessionSummary): string {
  return origin === 'imported' ? '' : models.join(', ') || 'rules';
}
