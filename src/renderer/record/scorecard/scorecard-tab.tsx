import { useState, type ReactNode } from 'react';
import { formatNumber } from '../../../shared/figures';
import type { RecordKind } from '../../../shared/record/call';
import { describeProblems, describeWaiting } from '../../../shared/record/call-wording';
import type { RecordPart, RecordView } from '../../../shared/record/views';
import { RECORD_MEANINGS, RECORD_NAMES } from '../../../shared/record/wording';
import { textOf } from '../../../shared/message';
import { api, orpc, refetch, useQuery } from '../../engine';
import { linkTo } from '../../route';
import { PriceQuestion } from '../../ui/price-question';
import { InlineError, QueryStatus } from '../../ui/states';
import { AddPrices } from './add-prices';
import { CallList } from './call-list';
import { ScorecardView } from './scorecard-view';
import { WeightsCard } from './weights-card';

const sizeOf = ({ scorecard, pending, unscored }: RecordPart): number =>
  scorecard.verdicts + pending + unscored;

const refreshRecord = (): void => void refetch(orpc.record.view.key({ input: { live: false } }));

function Records({ view: { records, calls } }: { view: RecordView }): ReactNode {
  const [chosen, setChosen] = useState<RecordKind | null>(null);
  const open = records.find((part) => (chosen ? part.kind === chosen : sizeOf(part) > 0));
  if (!open) {
    return (
      <p className="state">
        There are no calls yet. <a href={linkTo('debate')}>Start a debate</a>: its verdict is scored here once
        its horizon has passed. The sample is never scored.
      </p>
    );
  }
  const own = calls.filter(({ record }) => record === open.kind);
  const problems = describeProblems(own);
  return (
    <>
      <div className="row record-bar">
        <div className="row grow" role="group" aria-label="Which record">
          {records.map((part) => (
            <button key={part.kind} aria-pressed={part === open} onClick={() => setChosen(part.kind)}>
              {RECORD_NAMES[part.kind]} ({formatNumber(sizeOf(part), 0)})
            </button>
          ))}
        </div>
        <AddPrices onAdded={refreshRecord} />
      </div>
      <p className={open.kind === 'model-replay' ? 'callout' : 'muted'}>
        {RECORD_MEANINGS[open.kind]} {describeWaiting(open)}.
      </p>
      {problems.map((problem) => (
        <PriceQuestion key={textOf(problem)} message={problem} onAnswered={refreshRecord} />
      ))}
      <ScorecardView scorecard={open.scorecard} />
      {sizeOf(open) > 0 && <CallList key={open.kind} calls={own} />}
    </>
  );
}

export function ScorecardTab(): ReactNode {
  const stored = useQuery(orpc.record.view.queryOptions({ input: { live: false } }));
  // What is stored shows at once; the markets are then asked for what it could not score.
  const isBehind = stored.data?.records.some(({ unscored }) => unscored > 0) ?? false;
  const live = useQuery({
    queryKey: ['record at live prices', isBehind],
    queryFn: () => api.record.view({ live: true }).finally(refreshRecord),
    enabled: isBehind,
  });
  if (!stored.data) return <QueryStatus query={stored}>Scoring your calls…</QueryStatus>;
  return (
    <>
      <Records view={stored.data} />
      <InlineError error={live.error} />
      <WeightsCard learning={stored.data.learning} onChange={refreshRecord} />
    </>
  );
}
