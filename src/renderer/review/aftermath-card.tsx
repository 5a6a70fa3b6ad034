import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { formatPrice } from '../../shared/figures';
import type { Aftermath } from '../../shared/review/api';
import type { Session } from '../../shared/debate/session';
import { Toggle } from '../ui/fields';
import { QueryStatus } from '../ui/states';
import { FigureList } from '../ui/table';
import { withoutFlags } from '../ui/without-flags';

interface AftermathProps {
  session: Session;
  after: UseQueryResult<Aftermath>;
  isRevealed: boolean;
  onReveal(isRevealed: boolean): void;
}

/** The stop, the target and the outcome would give the verdict away, so they wait for its step. */
function LaterFigures({
  session: { verdict },
  aftermath,
}: {
  session: Session;
  aftermath: Aftermath;
}): ReactNode {
  const { note, horizonEndsAt, outcome } = aftermath;
  const plan = verdict?.plan;
  const figures = [
    ['Horizon ends', horizonEndsAt.slice(0, 10)],
    ...(plan ? Object.entries({ Stop: formatPrice(plan.stop), Target: formatPrice(plan.target) }) : []),
    ...(verdict && typeof outcome !== 'string' ? outcome : []),
  ];
  const unscored = verdict
    ? typeof outcome === 'string' && outcome
    : 'There is no verdict at this step, and so no outcome.';
  return (
    <>
      <FigureList figures={figures} />
      <small>{withoutFlags([...new Set([note, unscored || ''])].join(' '))}</small>
    </>
  );
}

export function AftermathCard({ session, after, isRevealed, onReveal }: AftermathProps): ReactNode {
  return (
    <section className={`aftermath ${isRevealed ? 'revealed' : ''}`} aria-label="What came after">
      <Toggle label="Reveal what came after, which no agent saw" checked={isRevealed} onChange={onReveal} />
      <QueryStatus query={after}>Looking for later prices…</QueryStatus>
      {after.data && <LaterFigures session={session} aftermath={after.data} />}
    </section>
  );
}
