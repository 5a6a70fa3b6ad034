import { orpc, useQuery, type Query } from '../engine';
import { skipToken } from '@tanstack/react-query';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { placeInCone } from '../../shared/debate/cone';
import type { Session } from '../../shared/debate/session';
import { CHAIR } from '../../shared/debate/war-room';
import { formatPrice } from '../../shared/figures';
import type { Aftermath } from '../../shared/review/api';
import type { ReplayStep } from '../../shared/review/steps';
import { DossierScope } from '../debate/dossier-scope';
import { NewsCard } from '../debate/exhibits/exhibits';
import { MarketPanel } from '../debate/market/market-panel';
import { ResearchCard } from '../debate/research-card';
import { BullBearTranscript } from '../debate/transcript/bull-bear-transcript';
import { AnalystNote } from '../debate/transcript/fact-table';
import { Speaker } from '../debate/transcript/statement-card';
import { VerdictCard } from '../debate/verdict-card';
import { WarRoom } from '../debate/war-room/war-room';
import { Toggle } from '../ui/fields';
import { QueryStatus } from '../ui/states';
import { FigureList } from '../ui/table';

interface AftermathProps {
  session: Session;
  after: Query<Aftermath>;
  isRevealed: boolean;
  onReveal(isRevealed: boolean): void;
}

/** The range and the outcome would give the verdict away, so they wait for its step. */
function LaterFigures({
  session: { verdict },
  aftermath,
}: {
  session: Session;
  aftermath: Aftermath;
}): ReactNode {
  const { note, horizonEndsAt, horizonBar, candles, outcome } = aftermath;
  const range = verdict?.odds?.range;
  const close = candles.find(({ time }) => time === horizonBar)?.close;
  const figures = [
    ['Horizon ends', horizonEndsAt.slice(0, 10)],
    ...(range && close !== undefined
      ? [['Its last close', `${formatPrice(close)}, ${placeInCone(range, close)}`]]
      : []),
    ...(verdict && typeof outcome !== 'string' ? outcome : []),
  ];
  const unscored = verdict
    ? typeof outcome === 'string' && outcome
    : 'There is no verdict at this step, and so no outcome.';
  return (
    <>
      <FigureList figures={figures} />
      <small>{[...new Set([note, unscored || ''])].join(' ')}</small>
    </>
  );
}

function AftermathCard({ session, after, isRevealed, onReveal }: AftermathProps): ReactNode {
  return (
    <section className={`aftermath ${isRevealed ? 'revealed' : ''}`} aria-label="What came after">
      <Toggle label="Reveal what came after, which no agent saw" checked={isRevealed} onChange={onReveal} />
      <QueryStatus query={after}>Looking for later prices…</QueryStatus>
      {after.data && <LaterFigures session={session} aftermath={after.data} />}
    </section>
  );
}

export interface ReplayParts {
  step: ReplayStep;
  /** What happened at this step, if the debate broke off. */
  note: ReactNode;
  /** Shown in place of the debate, when another view is chosen. */
  aside: ReactNode;
}

function Debate({ session }: { session: Session }): ReactNode {
  const { verdict, chair, rounds, format } = session;
  const hasRoom = format === 'war-room' && rounds.length > 0;
  return (
    <>
      {verdict && <VerdictCard verdict={verdict} session={session} isPast />}
      {verdict && chair && (
        <div className="card">
          <Speaker seat={CHAIR} model={chair.model} turn={{ round: null }}>
            {chair.status === 'spoke' ? `wrote the ${verdict.memo ? 'memo' : 'summary'}` : 'failed'}
          </Speaker>
        </div>
      )}
      <ResearchCard session={session} live={[]} />
      {hasRoom && <WarRoom session={session} live={[]} />}
      <AnalystNote />
      {!hasRoom && <NewsCard />}
      {format === 'bull-bear' && <BullBearTranscript session={session} live={[]} />}
    </>
  );
}

export function AssetReplay({ session, step, note, aside }: ReplayParts & { session: Session }): ReactNode {
  const { id, dossier, verdict } = session;
  const [isRevealed, setIsRevealed] = useState(false);
  const chart = useQuery(orpc.review.chart.queryOptions({ input: { id } }));
  const after = useQuery(orpc.review.aftermath.queryOptions({ input: isRevealed ? { id } : skipToken }));
  const column = useRef<HTMLElement>(null);
  const isAside = aside !== null;
  const challengeRound = session.challenge?.round;
  useEffect(() => {
    const isChallenge = step.kind === 'challenge' || step.round === challengeRound;
    const name = step.kind === 'jury' ? 'Jury' : isChallenge ? 'The challenge' : `Round ${step.round}`;
    const newest = column.current?.querySelector(`section[aria-label="${name}"]`);
    if (newest) newest.scrollIntoView({ block: 'start' });
    else if (!isAside) column.current?.scrollTo({ top: 0 });
  }, [step, isAside, challengeRound]);

  return (
    <DossierScope dossier={dossier}>
      <div className={`market-and-debate ${session.format}`}>
        <MarketPanel chart={chart} verdict={verdict} isPast later={after.data}>
          <AftermathCard session={session} after={after} isRevealed={isRevealed} onReveal={setIsRevealed} />
        </MarketPanel>
        <section ref={column} className="column" aria-label="Debate" tabIndex={0}>
          {note}
          {aside ?? <Debate session={session} />}
        </section>
      </div>
    </DossierScope>
  );
}
