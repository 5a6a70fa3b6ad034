import type { StoredSession } from '../../../shared/debate/any-session';
import type { Session } from '../../../shared/debate/session';
import type { Chart, Preview, SessionSummary, Stability } from '../../../shared/debate/session-views';
import { actionSchema } from '../../../shared/debate/statement';
import type { Dossier } from '../../../shared/dossier/dossier';
import type { DataRequest } from '../../../shared/requests';
import { study, type Study } from '../../analysis/study';
import type { SessionLog } from '../../debate/sessions/session-log';
import { CHART_BARS, chartOf } from '../prices/chart';
import type { Research } from './research';
import type { RunningDebates } from './running-debates';

function stabilityOf(group: readonly SessionSummary[]): Stability {
  const runs = group.map(({ id, status, verdict }) => ({ id, status, action: verdict?.action ?? null }));
  const [first, second] = actionSchema.options
    .map((action) => ({ action, agreeing: runs.filter((run) => run.action === action).length }))
    .sort((a, b) => b.agreeing - a.agreeing);
  const leads = first !== undefined && first.agreeing > (second?.agreeing ?? 0);
  return { count: runs.length, runs, action: leads ? first.action : null, agreeing: first?.agreeing ?? 0 };
}

/** Reads past sessions. It needs no network and no model. */
export class Sessions {
  constructor(
    private readonly log: SessionLog,
    private readonly running: RunningDebates,
  ) {}

  list(): SessionSummary[] {
    this.running.failAbandoned();
    return this.log.list();
  }

  stillRunning(): SessionSummary[] {
    this.running.failAbandoned();
    return this.log.running();
  }

  read(id: string): Session {
    this.running.failAbandoned();
    return this.log.read(id);
  }

  readAny(id: string): StoredSession {
    this.running.failAbandoned();
    return this.log.readAny(id);
  }

  /** It marks the verdicts of other sessions: all, or those that were created before that time. */
  chart(id: string, createdBefore?: string): Chart {
    const { dossier } = this.log.read(id);
    return this.withVerdicts(study(this.log.candles(id), dossier.timeframe), dossier, id, createdBefore);
  }

  preview({ dossier, bars }: Research): Preview {
    return { dossier, chart: this.withVerdicts(bars, dossier, null) };
  }

  stability(id: string): Stability | null {
    const { sampleGroup } = this.log.summary(id);
    if (sampleGroup === null) return null;
    return stabilityOf(this.log.ofGroup(sampleGroup).toReversed());
  }

  /** The exchange and timeframe of the symbol's last debate on market prices. */
  lastMarket(symbol: string): Pick<DataRequest, 'exchange' | 'timeframe'> {
    const last = this.log.lastOnMarket(symbol);
    if (!last) return {};
    return {
      exchange: this.log.read(last.id).dossier.origin.exchange ?? undefined,
      timeframe: last.timeframe ?? undefined,
    };
  }

  private withVerdicts(
    bars: Study,
    dossier: Dossier,
    exceptId: string | null,
    createdBefore?: string,
  ): Chart {
    const others = this.log.pastVerdicts(dossier, bars.candles.slice(-CHART_BARS), exceptId);
    return chartOf(
      bars,
      dossier,
      others.filter(({ createdAt }) => !createdBefore || createdAt < createdBefore),
    );
  }
}
