import type { ReactNode } from 'react';
import {
  BASE_RATE_METHOD,
  FINDINGS,
  briefFinding,
  describeCases,
  type BaseRate,
} from '../../../shared/dossier/base-rate';
import { TipButton } from '../../ui/tip-button';

/** What followed a reading before, on a line of its own. The finding opens the method, and if brief the counts too. */
export function BaseRateNote({ rate, isBrief = false }: { rate: BaseRate; isBrief?: boolean }): ReactNode {
  const finding = FINDINGS[rate.finding];
  const look = `base-rate ${rate.finding} ${isBrief ? 'brief' : ''}`;
  const shown = isBrief ? briefFinding(rate) : finding;
  if (rate.finding === 'untested') return <small className={look}>{shown}</small>;
  const tip = (
    <>
      {isBrief && <b>{describeCases(rate)}</b>}
      {BASE_RATE_METHOD}
    </>
  );
  return (
    <small className={look}>
      {!isBrief && describeCases(rate)}{' '}
      <TipButton tip={tip} aria-label={finding}>
        {shown}
      </TipButton>
    </small>
  );
}
