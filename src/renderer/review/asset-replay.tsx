import { skipToken, useQuery } from '@tanstack/react-query';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { ReplayStep } from '../../shared/review/steps';
import type { Session } from '../../shared/debate/session';
import { CHAIR } from '../../shared/debate/war-room';
import { DossierScope } from '../debate/dossier-scope';
import { NewsCard } from '../debate/exhibits/exhibits';
import { MarketPanel } from '../debate/market/market-panel';
import { AnalystNote } from '../debate/transcript/fact-table';
import { BullBearTranscript } from '../debate/transcript/bull-bear-transcript';
import { Speaker } from '../debate/transcript/statement-card';
import { VerdictCard } from '../debate/verdict-card';
import { WarRoom } from '../debate/war-room/war-room';
import { orpc } from '../engine';
import { AftermathCard } from './aftermath-card';
import { PromptButton } from './inspector';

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
          <Speaker
            seat={CHAIR}
            model={chair.model}
            action={<PromptButton seat={CHAIR} round={null} model={chair.model} />}
          >
            {chair.status === 'spoke' ? 'wrote the summary' : 'failed'}
          </Speaker>
        </div>
      )}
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
        <MarketPanel chart={chart} plan={verdict?.plan ?? null} isPast later={after.data}>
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
