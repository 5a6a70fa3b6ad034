import { useEffect, type ReactNode } from 'react';
import { api } from '../engine';
import { Loading, Retry } from '../ui/states';
import { useQuery } from '../ui/use-query';
import { DossierScope } from './dossier-scope';
import { MarketPanel } from './market/market-panel';
import { RunStatus } from './run-status';
import { followSession } from './setup/setup-store';
import { AnalystNote } from './transcript/analyst-note';
import { BullBearTranscript } from './transcript/bull-bear-transcript';
import { useFollow } from './use-follow';
import { useSession } from './use-session';
import { VerdictCard } from './verdict-card';

export function SessionView({ id }: { id: string }): ReactNode {
  const { session, live, error, skip, rewatch } = useSession(id);
  const chart = useQuery(id, () => api.sessions.chart({ id }));
  const column = useFollow(session?.status);
  const dossier = session?.dossier;
  const firstRun = session?.terms.sample?.group ?? id;
  useEffect(() => dossier && followSession(firstRun, dossier), [firstRun, dossier]);
  const skipToVerdict = (): void => {
    skip?.();
    column.current?.scrollTo({ top: 0 });
  };
  if (!session)
    return error ? <Retry message={error} onRetry={rewatch} /> : <Loading>Opening the session…</Loading>;
  return (
    <DossierScope dossier={session.dossier}>
      <div className="floor">
        <MarketPanel chart={chart.data ?? chart.error} plan={session.verdict?.plan ?? null} />
        <section ref={column} className="column" aria-label="Debate">
          {error && <Retry message={error} onRetry={rewatch} />}
          {session.verdict && <VerdictCard verdict={session.verdict} session={session} />}
          <RunStatus session={session} skip={skip && skipToVerdict} onResumed={rewatch} />
          <AnalystNote />
          <BullBearTranscript session={session} live={live} />
        </section>
      </div>
    </DossierScope>
  );
}
