import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { CallOptions } from '../../../shared/debate/request';
import {
  modelNames,
  seatPanel,
  type FormatName,
  type Panel,
  type Seating,
} from '../../../shared/debate/seats';
import type { Session } from '../../../shared/debate/session';
import { partsOfError } from '../../../shared/errors';
import { plural } from '../../../shared/figures';
import { say, type Message } from '../../../shared/message';
import { describeCap } from '../../../shared/model-wording';
import type { Estimate } from '../../../shared/models';
import { HOUR_MS, utcMinute } from '../../../shared/time';
import { serverOf } from '../../models/providers/server';
import type { Host } from '../../platform/host';
import { publish, withNote, writeAlert } from './alerting';
import { changesSince } from './changes';
import { requestOf, untilEnded, type WatchParts } from './parts';
import {
  queuedForModel,
  countAlerts,
  lastModelDebateAt,
  markUnread,
  saveAlert,
  WAITING,
  type AlertContent,
  type StoredAlert,
} from './store/alerts';
import { readEntry } from './store/entries';
import { TAX_TRIGGERS } from './triggers/check-triggers';

const LINUX_SUPPLIES = '/sys/class/power_supply';
const STILL_TO_COME = 'A model debate will join this alert in the inbox.';
const NONE_NAMED = 'the monitor was started in a terminal without a model.';

const skipped = (why: Message): Message => say`No model debated: ${why}`;

/** Holds the model debates that follow alerts, one at a time. The queue is stored, so it outlives the process. */
export class ModelDebates {
  /** In place of the models in Settings. */
  panel: Panel | null = null;
  /** In place of the limits in Settings, for each debate. */
  calls: CallOptions = {};
  private working: Promise<void> | null = null;

  constructor(private readonly parts: WatchParts) {}

  /** Publishes a new alert, and queues it for a model debate if it may have one. Call it in a transaction. */
  raise(
    about: Pick<StoredAlert, 'entryId' | 'symbol' | 'atMs'>,
    content: AlertContent,
    format: FormatName,
  ): number {
    const alert = { ...about, content, modelAt: null, modelTurn: null };
    const { watch, panel: saved } = this.parts.settings.get();
    const seating = seatPanel(this.chosenPanel(), format);
    const isSeated = modelNames(seating).length > 0;
    const isWanted =
      watch.useModels &&
      (isSeated || modelNames(seatPanel(saved, format)).length > 0) &&
      content.sessionId !== null &&
      content.reasons.some(({ trigger }) => !TAX_TRIGGERS.includes(trigger));
    if (!isWanted) return publish(this.parts, alert);
    const why = isSeated
      ? (whyNotOnThisPower(this.parts, seating) ?? whyNotNow(this.parts, about.symbol))
      : NONE_NAMED;
    const turn = why ? {} : { modelAt: about.atMs, modelTurn: WAITING };
    return publish(this.parts, {
      ...alert,
      ...turn,
      content: withNote(content, why ? skipped(why) : STILL_TO_COME),
    });
  }

  /** Works through the queue until it is empty, or the user is debating. Only the monitor calls it. */
  work(signal: AbortSignal): Promise<void> {
    return (this.working ??= this.drainQueue(signal).finally(() => (this.working = null)));
  }

  private chosenPanel(): Panel {
    return this.panel ?? this.parts.settings.get().panel;
  }

  private async drainQueue(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const [alert] = queuedForModel(this.parts.database);
      if (!alert || (alert.modelTurn === WAITING && this.isUserDebating())) return;
      try {
        // A debate that is not waiting was begun by a monitor that has since ended.
        const id = alert.modelTurn === WAITING ? await this.begin(alert, signal) : alert.modelTurn;
        if (id) this.conclude(alert.id, await untilEnded(this.parts, id, signal));
      } catch (error) {
        if (!signal.aborted) this.giveUp(alert.id, skipped(partsOfError(error)));
      }
    }
  }

  private isUserDebating(): boolean {
    const { log, leases } = this.parts;
    return log.running().some(({ id }) => leases.isLive(id));
  }

  /** The session's id; null if none was started. */
  private async begin({ id, entryId }: StoredAlert, signal: AbortSignal): Promise<string | null> {
    const { database, debates } = this.parts;
    const entry = readEntry(database, entryId);
    if (!entry) return this.giveUp(id, skipped('the symbol was taken off its list.'));
    const request = { ...(await requestOf(entry)), ...this.calls, panel: this.chosenPanel() };
    const { estimate, sessions } = await debates.prepare(request, 'estimate');
    const why =
      !estimate || !this.parts.settings.get().watch.useModels
        ? 'the monitor is now set to use none.'
        : (whyNotOnThisPower(this.parts, sessions[0].terms.seating) ?? whyNotAtThisCost(estimate));
    if (why) return this.giveUp(id, skipped(why));

    const prepared = await debates.prepare(request);
    signal.throwIfAborted();
    const sessionId = prepared.sessions[0].id;
    let isMine = false;
    this.change(id, (alert) => {
      isMine = alert.modelTurn === WAITING && !this.isUserDebating();
      if (isMine) saveAlert(database, { ...alert, modelTurn: sessionId });
    });
    return isMine ? debates.start(prepared, 'watch') : null;
  }

  private conclude(id: number, debate: Session): void {
    const { log, database } = this.parts;
    if (!debate.verdict) {
      const why = debate.failure?.parts ?? debate.failure?.message ?? 'It was stopped.';
      return void this.giveUp(id, say`The model debate (session ${debate.id}) gave no verdict. ${why}`);
    }
    this.change(id, (alert) => {
      const { symbol, content } = alert;
      const since = content.changes?.since.sessionId;
      const changes =
        since && log.has(since) ? changesSince(log.read(since), debate, log.candles(debate.id)) : null;
      const written = writeAlert({ symbol, reasons: content.reasons, debate, changes, note: null });
      // The user may be about to act on the rule agents' verdict, so another verdict is news again.
      const differs = written.action !== content.action;
      if (differs) markUnread(database, id);
      publish(this.parts, { ...alert, modelTurn: null, content: written }, { send: differs });
    });
  }

  /** A debate that never began does not count toward the daily limit. */
  private giveUp(id: number, note: Message): null {
    this.change(id, (alert) => {
      const modelAt = alert.modelTurn === WAITING ? null : alert.modelAt;
      const content = withNote(alert.content, note);
      publish(this.parts, { ...alert, modelAt, modelTurn: null, content }, { send: false });
    });
    return null;
  }

  /** Acts on the alert as it stands under the write lock, if it is still queued. */
  private change(id: number, act: (alert: StoredAlert) => void): void {
    this.parts.log.atomically(() => {
      const alert = queuedForModel(this.parts.database).find((one) => one.id === id);
      if (alert) act(alert);
    });
  }
}

// Each of these returns the words that follow "No model debated: ", or null if a model may debate.

function whyNotNow({ database, settings, clock }: WatchParts, symbol: string): string | null {
  const { coolDownHours, debatesPerDay } = settings.get().watch;
  const coolDownMs = coolDownHours * HOUR_MS;
  const lastMs = lastModelDebateAt(database, symbol, clock.now() - coolDownMs);
  if (lastMs !== null) {
    return `${symbol} is in its cool-down of ${plural(coolDownHours, 'hour')}, which ends at ${utcMinute(lastMs + coolDownMs)}.`;
  }
  return countAlerts(database, clock.now()).modelDebatesToday >= debatesPerDay
    ? `the limit of ${plural(debatesPerDay, 'model debate')} a day is reached, until midnight UTC.`
    : null;
}

function whyNotOnThisPower({ host, settings }: WatchParts, seating: Seating): string | null {
  const isLocal = Object.values(seating).some((choice) => choice && serverOf(choice).local);
  return isLocal && !settings.get().watch.localOnBattery && isOnBattery(host)
    ? 'local models pause on battery.'
    : null;
}

/** The caps would stop the debate by themselves, but only after half of it was paid for. */
function whyNotAtThisCost({ stoppedBy }: Estimate): string | null {
  return stoppedBy && `it could pass the spending ${describeCap(stoppedBy)}.`;
}

/** False when it is unknown: without the desktop app, only Linux says so cheaply. */
function isOnBattery({ shell }: Host): boolean {
  if (shell) return shell.onBattery();
  try {
    // A mouse has a battery too, under another name.
    return readdirSync(LINUX_SUPPLIES)
      .filter((name) => name.startsWith('BAT'))
      .some((name) => readFileSync(join(LINUX_SUPPLIES, name, 'status'), 'utf8').trim() === 'Discharging');
  } catch {
    return false;
  }
}
