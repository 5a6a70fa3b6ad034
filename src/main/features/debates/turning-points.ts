import type { VerdictLevel } from '../../../shared/debate/levels';
import type { Session } from '../../../shared/debate/session';
import { VOTE_SIGNS } from '../../../shared/debate/statement';
import type { Dossier } from '../../../shared/dossier/dossier';
import type { StudyAt } from '../../analysis/study';
import { settle } from '../../debate/followup/what-if/dependants';
import { movePrice } from '../../debate/followup/what-if/move-price';
import { driverBetween } from '../../debate/levels/driver';
import { directionsOf, scaleOf, sideOf, startToward, stopToward } from '../../debate/levels/levels';
import { closesToTry, findTurn } from '../../debate/levels/search';
import { decideByRules } from '../../debate/round-loop';
import type { Services } from '../../sources/services';
import type { RunParts } from './debate-run';
import { repricer } from './reprice';
import type { Research } from './research';

/** Every indicator has forgotten its start by then, so these give the same facts as the whole history. */
const BARS_READ = 1000;
/** The search ends where the horizon's last close has this chance of lying further out. */
const EDGE_CHANCE = 0.05;

const lastBars = ({ candles, index }: StudyAt): StudyAt['candles'] =>
  candles.slice(Math.max(0, index + 1 - BARS_READ), index + 1);

/** The dossier with the nearest closes that change the rule agents' call. Each is tried just as a what-if would try it. */
export async function withTurningPoints(
  session: Session,
  { bars, daily }: Research,
  { services, pause }: { services(): Services } & Pick<RunParts, 'pause'>,
): Promise<Dossier> {
  const { dossier, terms: given } = session;
  // A sale's tax changes no call, and is too slow to work out at every close.
  const terms = { ...given, holding: given.holding && { ...given.holding, basis: null } };
  const [asItIs, scale] = [decideByRules({ ...session, terms }), scaleOf(dossier)];
  const { verdict } = asItIs;
  if (!verdict || !scale) return dossier;
  const candles = { bars: lastBars(bars), daily: daily && lastBars(daily) };
  const reprice = await repricer(session, candles, services(), { factsOnly: true });
  const tried = new Map<number, Session>();
  const debateAt = async (close: number): Promise<Session> => {
    const known = tried.get(close);
    if (known) return known;
    await pause?.();
    const moved = movePrice(dossier, await reprice(close), terms.rules).dossier;
    const debated = decideByRules({ ...session, terms, dossier: settle(moved, dossier, terms.rules) });
    tried.set(close, debated);
    return debated;
  };

  const levels: VerdictLevel[] = [];
  for (const direction of directionsOf(verdict)) {
    const end = stopToward(verdict, direction) ?? scale.edge(direction, EDGE_CHANCE);
    const turn = await findTurn(
      closesToTry(startToward(verdict, scale, direction), end, scale.bar, direction),
      async (close) => (await debateAt(close)).verdict?.action ?? null,
      // A HOLD that any next close would make a BUY says so once, on the upper side.
      (action, isAtOnce) =>
        action !== verdict.action &&
        !(isAtOnce && verdict.action === 'HOLD' && VOTE_SIGNS[action] !== direction),
    );
    if (!turn) continue;
    const { price, action, before, until } = turn;
    const turned = await debateAt(price);
    // Where the readings only drift across the line, the largest change since the last close is named.
    const reading =
      (before === null ? null : driverBetween(await debateAt(before), turned)) ??
      driverBetween(asItIs, turned);
    const withNoMove = before === null && (await debateAt(scale.start)).verdict?.action === action;
    const basis = { kind: 'rules' as const, reading, until, ...(withNoMove && { withNoMove }) };
    levels.push({ side: sideOf(direction), price, timeframe: dossier.timeframe, action, basis });
  }
  return { ...dossier, turningPoints: { action: verdict.action, levels } };
}
