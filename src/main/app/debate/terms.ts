import type { AnySession } from '../../../shared/debate/any-session';
import type { DebateRequest } from '../../../shared/debate/request';
import { Decimal } from '../../../shared/decimal';
import { badInput } from '../../../shared/errors';
import type { Terms } from '../../../shared/debate/events';
import { DEVIL, findSeat } from '../../../shared/harvest/seats';
import { withRoleModels } from '../../../shared/roles/model-name';
import { panelNamed, rosterOf, seatsUnder } from '../../../shared/roles/roster';
import {
  fillSeats,
  isKnownSeat,
  type FormatName,
  type Panel,
  type Seating,
} from '../../../shared/debate/seats';
import type { Settings } from '../../../shared/settings/settings';
import { FORMATS } from '../../debate/formats';
import { resolveChoice } from '../../models';
import { seatHarvestPanel } from '../harvest/seating';
import type { Research } from './research';

export const FEWEST_BARS = 60;

export function requireHistory({ dossier: { bars, symbol, timeframe, asOf } }: Research): void {
  if (bars.count >= FEWEST_BARS) return;
  throw badInput(
    `A debate needs at least ${FEWEST_BARS} bars of history, and ${symbol} has only ${bars.count} of ${timeframe} up to ${asOf.slice(0, 10)}; use a longer history, a later date or a shorter timeframe.`,
  );
}

/** Refuses an address that is malformed or holds credentials, before it can be stored. */
export function requirePlainAddresses(panel: Panel | undefined): void {
  for (const choice of [panel?.model, ...Object.values(panel?.seats ?? {})]) {
    if (choice) resolveChoice({ ...choice, baseUrl: choice.baseUrl ?? undefined }, {});
  }
}

type Room = Pick<Terms, 'format' | 'roster' | 'devil'>;

const seatRoom = (panel: Panel, room: Room): Seating =>
  fillSeats(withRoleModels(panel, room.roster?.roles ?? []), seatsUnder(room));

/** Seats a panel that was given for this debate, where a seat that the format lacks must be a slip. */
function seatGivenPanel(panel: Panel, room: Room): Seating {
  const names = seatsUnder(room);
  const seats = Object.entries(panel.seats).map(([typed, choice]) => {
    if (isKnownSeat(typed)) return [typed, choice] as const;
    const seat = findSeat(
      typed,
      names.filter((name) => name === DEVIL || !isKnownSeat(name)),
    );
    if (seat === null) throw badInput(`There is no seat "${typed}"; choose from ${names.join(', ')}.`);
    return [seat, choice] as const;
  });
  requirePlainAddresses(panel);
  return seatRoom({ ...panel, seats: Object.fromEntries(seats) }, room);
}

function roomOf({ roster, devil }: DebateRequest, { agents }: Settings, format: FormatName): Room {
  if (roster !== undefined && format !== 'war-room') {
    throw badInput('A panel of your own debates as a war room; choose that format, or no panel.');
  }
  const seated = typeof roster === 'string' ? rosterOf(panelNamed(roster, agents), agents.roles) : roster;
  return { format, ...(devil && { devil }), ...(seated && { roster: seated }) };
}

/** Other voices for a session's seats. */
export function reseat(panel: Panel, session: AnySession): Seating {
  if (session.format !== 'harvest') return seatGivenPanel(panel, session.terms);
  requirePlainAddresses(panel);
  return seatHarvestPanel(panel, session.terms);
}

/** The request, completed from Settings and the format's defaults. */
export function termsOf(
  request: DebateRequest,
  settings: Settings,
  { horizonDays, format, held, oldPrices }: Research,
): Terms {
  const { quick = false, budgetUsd, concurrency, fresh, samples = 1 } = request;
  const room = roomOf(request, settings, format);
  const seating = request.panel ? seatGivenPanel(request.panel, room) : seatRoom(settings.panel, room);
  if (quick) for (const seat of FORMATS[format].quickRuleSeats) seating[seat] = null;
  return {
    ...room,
    maxRounds: request.rounds ?? (quick ? 1 : FORMATS[format].defaultRounds),
    turns: request.turns ?? 'simultaneous',
    horizonDays,
    language: request.language ?? settings.language,
    seating,
    calls: {
      // A budget covers the whole request, so its samples share it.
      budgetUsd: budgetUsd && new Decimal(budgetUsd).div(samples).toDP(12, Decimal.ROUND_DOWN).toFixed(),
      tokenCap: request.tokenCap,
      concurrency,
      fresh,
    },
    rules: settings.rules,
    account: { ...settings.account, capital: request.capital ?? settings.account.capital },
    held,
    sample: null,
    ...(oldPrices && { oldPrices }),
  };
}
