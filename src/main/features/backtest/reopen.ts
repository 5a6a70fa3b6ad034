import type { BacktestSummary, OpenedDecision } from '../../../shared/backtest/views';
import { VERDICT_CONFIDENCE } from '../../../shared/debate/confidence-wording';
import type { FormatName } from '../../../shared/debate/seats';
import { badInput } from '../../../shared/errors';
import type { Call } from '../../../shared/record/call';
import { isoTime } from '../../../shared/time';
import { debateInMemory } from '../../debate/round-loop';
import { packAhead } from '../../debate/sessions/candle-sets';
import { candlesOf } from '../debates/research';
import type { Foundation } from '../foundation';
import type { BacktestStore } from './backtest-store';
import type { Decision } from './decision';
import { Walk, type AssetRef } from './walk';
import { sessionIdOf } from './with-models';

const bare = (name: string): string => name.toUpperCase().replace('-', '/');

export function assetNamed({ id, assets }: BacktestSummary, name: string): AssetRef {
  const asset = assets.findIndex((plan) => bare(plan.name) === bare(name));
  if (asset >= 0) return { id, asset };
  throw badInput(
    `Backtest ${id} has no asset "${name}"; choose from ${assets.map((plan) => plan.name).join(', ')}.`,
  );
}

/** The last that was made on that day, or in that hour or minute. */
function decisionAt(decisions: readonly Decision[], asOf: string): Decision {
  if (!/^\d{4}-\d\d-\d\d/.test(asOf)) throw badInput(`"${asOf}" is not a date; write it as YYYY-MM-DD.`);
  const found = decisions.findLast(({ asOfMs }) => isoTime(asOfMs).startsWith(asOf));
  if (found) return found;
  const near = decisions.findLast(({ asOfMs }) => isoTime(asOfMs) < asOf) ?? decisions[0];
  const advice = near ? `try ${isoTime(near.asOfMs).slice(0, 10)}` : 'this asset has none yet';
  throw badInput(`No decision was made on ${asOf}; ${advice}.`);
}

function describe(
  { action, confidence, position }: Pick<Call, 'action' | 'confidence' | 'position'>,
  format: FormatName,
): string {
  const size = position === null ? '' : `${position.toFixed(1)}% of the sleeve, `;
  return `${action} (${size}${VERDICT_CONFIDENCE[format].name.toLowerCase()} ${confidence.toFixed(2)})`;
}

async function rebuild(
  asset: AssetRef,
  { closedAt }: Decision,
  foundation: Foundation,
  store: BacktestStore,
): Promise<void> {
  const walk = await Walk.load(asset, foundation);
  const index = walk.candles.findIndex((candle) => candle.closedAt === closedAt);
  if (index < 0) throw badInput('The stored prices no longer hold that bar; run the backtest again.');
  const { session, research } = await walk.open(index);
  const begun = { ...session, id: sessionIdOf(asset, closedAt) };
  const { events } = await debateInMemory(begun);
  await packAhead(research.bars.candles);
  foundation.log.atomically(() => {
    store.linkSession(asset.id, begun.id);
    if (!foundation.log.revive(begun.id)) foundation.log.create(begun, candlesOf(research), events);
  });
}

/** The full debate behind a decision. A model's was stored; that of rule agents is held again from the run's inputs. */
export async function reopen(
  summary: BacktestSummary,
  { asset: name, asOf }: { asset: string; asOf: string },
  { foundation, store }: { foundation: Foundation; store: BacktestStore },
): Promise<OpenedDecision> {
  const asset = assetNamed(summary, name);
  const decision = decisionAt(store.decisions(asset.id, asset.asset), asOf);
  const sessionId = sessionIdOf(asset, decision.closedAt);
  if (!foundation.log.revive(sessionId)) {
    if (summary.kind === 'model-replay') {
      throw badInput(
        "That debate is no longer stored, and a model's can't be rebuilt; run the backtest again.",
      );
    }
    await rebuild(asset, decision, foundation, store);
  }
  const { verdict, format } = foundation.log.read(sessionId);
  const now = verdict ? describe(verdict, format) : 'no verdict';
  const then = 'call' in decision ? describe(decision.call, format) : 'no verdict';
  const warning = `This debate ends in ${now}, but the backtest scored ${then}. Imported series, cached data or Rostrum itself have changed since; run the backtest again to bring it up to date.`;
  return { sessionId, warning: now === then ? null : warning };
}
