import { setImmediate as nextTurn } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import type { AssetFills, AssetResult, BacktestReport, Headline } from '../../../shared/backtest/views';
import { RostrumError } from '../../../shared/errors';
import { costsSchema } from '../../../shared/record/costs';
import type { Foundation } from '../foundation';
import { runLedger, type Sleeve } from '../ledger/ledger';
import { BacktestStore, pack, type Batch, type Packed } from './backtest-store';
import { ledgerVerdictsOf, type Decision } from './decision';
import { fillsOf } from './fills';
import { assetResultOf, resultsOf } from './report';
import type { Inputs, Setup } from './setup';
import { survey } from './survey';
import { Walk, type AssetRef } from './walk';

/** The most that a stop or a crash can lose. */
const BATCH_SIZE = 500;

export interface JobTools {
  foundation: Foundation;
  /** Only the engine's thread writes, because only it can tell that the run is still its own. */
  save(batch: Batch): void;
  signal?: AbortSignal;
}

interface Settled {
  result: AssetResult;
  /** Serialised, so that the engine's thread passes it on without the cost of building it. */
  sleeve: Uint8Array;
  fills: Packed<AssetFills>;
}

async function decideByRules(walk: Walk, { save, signal }: JobTools): Promise<void> {
  const remaining = walk.remaining();
  for (let start = 0; start < remaining.length; start += BATCH_SIZE) {
    for (const index of remaining.slice(start, start + BATCH_SIZE)) {
      try {
        const opened = await walk.open(index, { factsOnly: true });
        walk.add(walk.decisionOf(opened, walk.replay.decide(opened.session)));
      } catch (error) {
        if (!(error instanceof RostrumError)) throw error;
        walk.addFailure(index, error.message);
      }
    }
    await nextTurn();
    signal?.throwIfAborted();
    save(walk.takeBatch());
  }
}

/** Has rule agents decide what is left of an asset, and trades its sleeve on all of its decisions. */
async function settle(
  { byRules, ...asset }: AssetRef & { byRules: boolean },
  tools: JobTools,
): Promise<Settled> {
  const walk = await Walk.load(asset, tools.foundation);
  if (byRules) await decideByRules(walk, tools);
  const { candles, decisions, setup, plan } = walk;
  const costs = costsSchema.parse(setup.options);
  const verdicts = decisions.flatMap(ledgerVerdictsOf);
  const { allowShorts } = setup.settings.account;
  const sleeve = runLedger({ candles, verdicts, costs, cash: setup.sleeve, allowShorts });
  return {
    result: assetResultOf(plan.name, decisions, sleeve, costs),
    sleeve: serialize(sleeve),
    fills: pack(fillsOf(plan.name, sleeve, { traded: candles, quoted: walk.replay.candles })),
  };
}

async function report(
  { id, assets }: { id: string; assets: Settled[] },
  { foundation }: JobTools,
): Promise<{ headline: Headline; packed: Packed<BacktestReport> }> {
  const store = new BacktestStore(foundation.database);
  function* decisions(): Generator<Decision[]> {
    for (const asset of assets.keys()) yield store.decisions(id, asset);
  }
  const { headline, ...results } = resultsOf(
    decisions(),
    assets.map(({ sleeve }) => deserialize(sleeve) as Sleeve),
    costsSchema.parse(store.setup(id).options),
  );
  return { headline, packed: pack({ ...results, byAsset: assets.map(({ result }) => result) }) };
}

export const BACKTEST_JOBS = {
  survey: ({ inputs, setup }: { inputs: Inputs; setup: Setup }, { foundation }: JobTools) =>
    survey(inputs, setup, foundation.services()),
  settle,
  report,
};
