import type { ReactNode } from 'react';
import { BASE_RATE_METHOD, FINDINGS, describeCases, type BaseRate } from '../../../shared/dossier/base-rate';
import { TipButton } from '../../ui/tip-button';

/** What followed a reading before, on a line of its own. The finding opens the method. */
export function BaseRateNote({ rate }: { rate: BaseRate }): ReactNode {
  const finding = FINDINGS[rate.finding];
  if (rate.finding === 'untested') return <small className="base-rate">{finding}</small>;
  return (
    <small className={`base-rate ${rate.finding}`}>
      {describeCases(rate)} <TipButton tip={BASE_RATE_METHOD}>{finding}</TipButton>
    </small>
  );
}
