import { plural } from '../../../shared/figures';
import { describeCap } from '../../../shared/model-wording';
import type { Estimate } from '../../../shared/models';
import type { Seating } from '../../../shared/debate/seats';
import { HOUR_MS } from '../../../shared/time';
import { serverOf } from '../../models/providers/server';
import { minuteOf } from '../../watch/looks';
import { countAlerts, lastModelDebateAt } from '../../watch/store/alerts';
import { isOnBattery } from './battery';
import type { WatchParts } from './parts';

// Each gives the reason why no model debates, to follow "No model debated: ", or null.

export function whyNotNow({ database, settings, clock }: WatchParts, symbol: string): string | null {
  const { coolDownHours, debatesPerDay } = settings.get().watch;
  const coolDownMs = coolDownHours * HOUR_MS;
  const lastMs = lastModelDebateAt(database, symbol, clock.now() - coolDownMs);
  if (lastMs !== null) {
    return `${symbol} is in its cool-down of ${plural(coolDownHours, 'hour')}, which ends at ${minuteOf(lastMs + coolDownMs)}.`;
  }
  return countAlerts(database, clock.now()).modelDebatesToday >= debatesPerDay
    ? `the limit of ${plural(debatesPerDay, 'model debate')} a day is reached, until midnight UTC.`
    : null;
}

export function whyNotOnThisPower({ host, settings }: WatchParts, seating: Seating): string | null {
  const isLocal = Object.values(seating).some((choice) => choice && serverOf(choice).local);
  return isLocal && !settings.get().watch.localOnBattery && isOnBattery(host)
    ? 'local models pause on battery.'
    : null;
}

/** The caps would stop the debate by themselves, but only after half of it was paid for. */
export function whyNotAtThisCost({ stoppedBy }: Estimate): string | null {
  return stoppedBy && `it could pass the spending ${describeCap(stoppedBy)}.`;
}
