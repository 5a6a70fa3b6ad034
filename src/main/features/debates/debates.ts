import { depthOf } from '../../../shared/debate/depth';
import type { Terms } from '../../../shared/debate/events';
import type { CallOptions, DebateRequest, ResumeRequest } from '../../../shared/debate/request';
import { modelNames } from '../../../shared/debate/seats';
import { openSession, type Session } from '../../../shared/debate/session';
import { badInput } from '../../../shared/errors';
import type { Quote } from '../../../shared/market';
import { isAssistant, type Estimate } from '../../../shared/models';
import { withPreset, type Settings } from '../../../shared/settings/settings';
import { withCountedRates } from '../../debate/base-rates/base-rates';
import { formatOf } from '../../debate/formats';
import { packAhead } from '../../debate/sessions/candle-sets';
import { newSessionId } from '../../debate/sessions/session-log';
import { withReading } from '../../dossier/documents/reading';
import { ASSISTANT_AWAY } from '../../models/assistant-seats';
import type { Services } from '../../sources/services';
import type { DocumentFetcher } from '../documents/fetcher';
import type { Portfolio } from '../portfolio/portfolio';
import { isLargeFile } from '../prices/local-prices';
import type { Reader } from '../reader';
import type { TrackRecord } from '../record/track-record';
import type { SettingsStore } from '../settings/settings-store';
import { estimateOf, type RunParts } from './debate-run';
import { research, candlesOf, type Research } from './research';
import type { RunningDebates } from './running-debates';
import { requireHistory, termsOf } from './terms';
import { withTurningPoints } from './turning-points';

export interface DebateParts extends RunParts {
  /** Made afresh for each debate, with the settings of that moment. */
  services(): Services;
  settings: SettingsStore;
  portfolio: Portfolio;
  running: RunningDebates;
  record: TrackRecord;
  reader: Reader;
  fetcher: DocumentFetcher;
}

/** A debate that is ready to start: no session is stored and nothing is spent yet. */
export interface Prepared {
  research: Research;
  /** One for each sample. */
  sessions: [Session, ...Session[]];
  /** For the longest course that they could take; null when no model speaks. */
  estimate: Estimate | null;
}

/** Starts, stops and resumes debates. */
export class Debates {
  constructor(private readonly parts: DebateParts) {}

  private settingsFor({ rules }: DebateRequest): Settings {
    return withPreset(this.parts.settings.get(), rules);
  }

  /** Only a debate that is about to start may use a source that charges. */
  research(
    request: DebateRequest,
    { maySpend = false, forRules = false, quote = null as Quote | null } = {},
  ): Promise<Research> {
    const { services, portfolio, reader } = this.parts;
    const settings = this.settingsFor(request);
    return research(request, {
      services: services(),
      portfolio,
      reader,
      settings,
      maySpend,
      forRules,
      quote,
    });
  }

  /** A `check` is a watchlist's debate, which spends nothing and is stored only if it raises an alert. */
  async prepare(
    request: DebateRequest,
    purpose: 'start' | 'estimate' | 'check' = 'start',
    quote: Quote | null = null,
  ): Promise<Prepared> {
    // A debate learns from those before it, and one of rule agents is over in a moment.
    await this.parts.running.ruleDebatesOver();
    const researched = await this.research(request, {
      maySpend: purpose === 'start',
      forRules: purpose === 'check',
      quote,
    });
    requireHistory(researched);
    const { scores, record, reader, fetcher, pause } = this.parts;
    await pause?.();
    const asked = termsOf(request, this.settingsFor(request), researched);
    if (purpose === 'start') await record.getReadyFor(researched, request.file);
    // Base rates change no vote, so a check counts them only if it is kept. They matter to an estimate only in a model's prompts.
    const counted =
      purpose !== 'start' && modelNames(asked.seating).length === 0
        ? researched.dossier
        : await withCountedRates(researched, asked, this.parts.services().series);
    // The sample is never mixed with anything that is stored.
    const read =
      counted.origin.kind === 'sample'
        ? counted
        : await withReading(purpose === 'start' ? await fetcher.beforeDebate(counted) : counted, {
            store: this.parts.services().documents,
            daily: researched.daily?.candles.slice(0, researched.daily.index + 1) ?? [],
            depth: depthOf(asked),
            pause,
          });
    const [group, count] = [newSessionId(), request.samples ?? 1];
    const untaught = openSession(group, {
      type: 'started',
      dossier: scores.recall(read, asked),
      terms: asked,
    });
    const taught = request.learning === false ? untaught : await record.teachOffThread(untaught);
    const { terms } = taught;
    const dossier =
      purpose === 'start' ? await withTurningPoints(taught, researched, this.parts) : taught.dossier;
    const sample = (id: string, index: number): Session =>
      openSession(id, {
        type: 'started',
        dossier,
        terms: { ...terms, sample: count > 1 ? { group, index, count } : null },
      });
    const first = sample(group, 0);
    const others = Array.from({ length: count - 1 }, (_, index) => sample(newSessionId(), index + 1));
    const estimate = await estimateOf(this.parts.models, first, count);
    // This comes last, so that a debate that is refused leaves no bars behind.
    const packed = purpose === 'start' && (await packAhead(researched.bars.candles));
    if (packed) await reader.writeIf(isLargeFile(request.file), 'saveCandles', packed);
    await pause?.();
    return { research: researched, sessions: [first, ...others], estimate };
  }

  /** Returns the first session's id at once; the debate goes on by itself. */
  start({ research: researched, sessions }: Prepared, startedBy?: Terms['startedBy']): string {
    const marked = sessions.map((session) => ({
      ...session,
      terms: { ...session.terms, ...(startedBy && { startedBy }) },
    }));
    this.parts.running.start(marked, candlesOf(researched));
    return sessions[0].id;
  }

  /** Stops the session's fellow samples too. */
  async stop(id: string): Promise<void> {
    const { log, running } = this.parts;
    const { sampleGroup } = log.summary(id);
    const group = log
      .running()
      .filter((other) => other.id === id || (sampleGroup && other.sampleGroup === sampleGroup));
    await Promise.all(group.map((session) => running.stop(session.id)));
  }

  /** Goes on from the log. A session that has its verdict is left as it is. */
  resume({ id, panel, budgetUsd, tokenCap, concurrency, savedCaps }: ResumeRequest): void {
    const { log, leases, running, models } = this.parts;
    const resumed = log.atomically(() => {
      const session = log.readAny(id);
      if (session.status === 'done') return null;
      if (log.isImported(id))
        throw badInput(`Session ${id} was imported, so it can only be read; start a new debate instead.`);
      const { seating, calls } = session.terms;
      const own: CallOptions = savedCaps ? {} : calls;
      const newSeating = panel ? formatOf(session).seat(panel, session.terms) : seating;
      if (!models.assistant.isPresent && Object.values(newSeating).some(isAssistant))
        throw badInput(ASSISTANT_AWAY);
      const spent = budgetUsd === undefined ? undefined : models.usage(id);
      models.requireKeepableBudget(budgetUsd ?? own.budgetUsd, Object.values(newSeating), spent);
      if (!leases.take(id)) throw badInput(`Session ${id} is still running; wait for it, or stop it first.`);
      return log.append(session, {
        type: 'resumed',
        seating: newSeating,
        calls: {
          ...calls,
          budgetUsd: budgetUsd ?? own.budgetUsd,
          tokenCap: tokenCap ?? own.tokenCap,
          concurrency: concurrency ?? calls.concurrency,
        },
      });
    });
    if (resumed) running.run(resumed);
  }
}
