import type { Depth } from '../../../shared/debate/depth';
import type { Terms } from '../../../shared/debate/events';
import type { DebateRequest } from '../../../shared/debate/request';
import type { FormatName } from '../../../shared/debate/seats';
import { Decimal } from '../../../shared/decimal';
import { badInput } from '../../../shared/errors';
import { panelNamed, rosterOf } from '../../../shared/roles/roster';
import type { Settings } from '../../../shared/settings/settings';
import { FORMATS } from '../../debate/formats';
import { seatGivenPanel, seatRoom, type SeatTerms } from '../../debate/seating';
import type { Research } from './research';

export const FEWEST_BARS = 60;

export function requireHistory({ dossier: { bars, symbol, timeframe, asOf } }: Research): void {
  if (bars.count >= FEWEST_BARS) return;
  throw badInput(
    `A debate needs at least ${FEWEST_BARS} bars of history, and ${symbol} has only ${bars.count} of ${timeframe} up to ${asOf.slice(0, 10)}; use a longer history, a later date or a shorter timeframe.`,
  );
}

function roomOf({ roster, devil }: DebateRequest, { agents }: Settings, format: FormatName): SeatTerms {
  if (roster !== undefined && format !== 'war-room') {
    throw badInput('A panel of your own debates as a war room; choose that format, or no panel.');
  }
  const seated = typeof roster === 'string' ? rosterOf(panelNamed(roster, agents), agents.roles) : roster;
  return { format, ...(devil && { devil }), ...(seated && { roster: seated }) };
}

export function depthAsked({ depth, quick }: DebateRequest): Depth {
  if (quick && depth && depth !== 'quick')
    throw badInput(`A debate can't be both quick and ${depth}; choose one.`);
  return depth ?? (quick ? 'quick' : 'standard');
}

/** Unless more are asked for. In a deep debate, research takes the time of the rounds that are left out. */
const MOST_ROUNDS: Record<Depth, number> = { quick: 1, standard: Infinity, deep: 3 };

/** The request, completed from Settings and the format's defaults. */
export function termsOf(
  request: DebateRequest,
  settings: Settings,
  { horizonDays, format, held, holding, exchangeRate, oldPrices }: Research,
): Terms {
  const { budgetUsd, concurrency, fresh, samples = 1 } = request;
  const depth = depthAsked(request);
  const quick = depth === 'quick';
  const room = { ...roomOf(request, settings, format), depth };
  const seating = request.panel ? seatGivenPanel(request.panel, room) : seatRoom(settings.panel, room);
  if (quick) for (const seat of FORMATS[format].quickRuleSeats) seating[seat] = null;
  return {
    ...room,
    maxRounds: request.rounds ?? Math.min(MOST_ROUNDS[depth], FORMATS[format].defaultRounds),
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
    ...(holding && { holding }),
    ...(exchangeRate && { exchangeRate }),
    sample: null,
    ...(oldPrices && { oldPrices }),
  };
}
