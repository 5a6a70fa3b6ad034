import { useEffect, useRef, type ReactNode, type RefObject } from 'react';
import type { Session } from '../../shared/debate/session';
import { orpc, useQuery } from '../engine';
import { ImportedNotice } from '../export/imported';
import { linkTo } from '../route';
import { SessionTools } from '../sessions/session-tools';
import { Loading, Retry } from '../ui/states';
import { DossierScope } from './dossier-scope';
import { NewsCard } from './exhibits/exhibits';
import { MarketPanel } from './market/market-panel';
import { ResearchCard } from './research-card';
import { RunStatus } from './run-status';
import { followSession } from './setup/setup-store';
import { BullBearTranscript } from './transcript/bull-bear-transcript';
import { AnalystNote } from './transcript/fact-table';
import { useSession } from './use-session';
import { VerdictCard } from './verdict-card';
import { WarRoom } from './war-room/war-room';
import '../followup/follow-up.css';

const NEAR_END_PX = 40;

/**
 * Keeps the newest words of a running debate in view, until the reader scrolls back.
 * A war room fills in all over at once, and so is left where it is.
 * The outcome is at the top: a verdict takes only a follower there, and a failure takes anyone.
 */
function useFollow(
  status: Session['status'] | undefined,
  growsAtEnd: boolean,
): RefObject<HTMLElement | null> {
  const scroller = useRef<HTMLElement>(null);
  useEffect(() => {
    const element = scroller.current;
    if (status === 'failed' || status === 'stopped') element?.scrollTo({ top: 0 });
    if (!element || status !== 'running' || !growsAtEnd) return;
    let following = true;
    let lastTop = element.scrollTop;
    const noteScroll = (): void => {
      const { scrollTop, scrollHeight, clientHeight } = element;
      if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) following = true;
      else if (scrollTop < lastTop) following = false;
      lastTop = scrollTop;
    };
    const follow = (): void => {
      // The scroll event comes a frame late, and new words must not undo a scroll that has just begun.
      noteScroll();
      if (following) element.scrollTop = element.scrollHeight;
      lastTop = element.scrollTop;
    };
    const growth = new MutationObserver(follow);
    growth.observe(element, { childList: true, characterData: true, subtree: true });
    element.addEventListener('scroll', noteScroll);
    follow();
    return () => {
      growth.disconnect();
      element.removeEventListener('scroll', noteScroll);
      if (following) element.scrollTop = 0;
    };
  }, [status, growsAtEnd]);
  return scroller;
}

/** Stands over a what-if's verdict, and leads back to the debate that it changed. */
function WhatIfBanner({ session: { id, terms } }: { session: Session }): ReactNode {
  if (!terms.hypothetical) return null;
  const { of } = terms.hypothetical;
  return (
    <section className="callout what-if-banner" aria-label="Hypothetical">
      <p className="grow">
        <b>Hypothetical.</b> Not a call on the real market.
      </p>
      <a href={linkTo('debate', of)}>Original</a>
      <a href={linkTo('compare', of, id)}>Compare side by side</a>
    </section>
  );
}

export function SessionView({ id }: { id: string }): ReactNode {
  const { session, live, error, skip, rewatch } = useSession(id);
  const chart = useQuery(orpc.sessions.chart.queryOptions({ input: { id } }));
  const isWarRoom = session?.format === 'war-room';
  const isResearching = session?.terms.depth === 'deep' && session.rounds.length === 0;
  const column = useFollow(session?.status, !isWarRoom && !isResearching);
  const dossier = session?.dossier;
  const firstRun = session?.terms.sample?.group ?? id;
  const format = session?.format;
  const panel = session?.terms.roster?.name;
  useEffect(
    () => dossier && format && followSession(firstRun, dossier, format, panel),
    [firstRun, dossier, format, panel],
  );
  const skipToVerdict = (): void => {
    skip?.();
    column.current?.scrollTo({ top: 0 });
  };
  if (!session)
    return error ? <Retry message={error} onRetry={rewatch} /> : <Loading>Opening the session…</Loading>;
  return (
    <DossierScope dossier={session.dossier}>
      <div className={`market-and-debate ${session.format}`}>
        <MarketPanel chart={chart} verdict={session.verdict} />
        <section ref={column} className="column" aria-label="Debate">
          {error && <Retry message={error} onRetry={rewatch} />}
          <ImportedNotice id={id} />
          <WhatIfBanner session={session} />
          {session.verdict && <VerdictCard verdict={session.verdict} session={session} />}
          {session.status !== 'running' && <SessionTools id={id} />}
          <RunStatus session={session} skip={skip && skipToVerdict} onResumed={rewatch} />
          <ResearchCard session={session} live={live} />
          {isWarRoom ? (
            <>
              <WarRoom session={session} live={live} />
              <AnalystNote />
            </>
          ) : (
            <>
              <AnalystNote />
              <NewsCard />
              <BullBearTranscript session={session} live={live} />
            </>
          )}
        </section>
      </div>
    </DossierScope>
  );
}
