import type { Core } from '../../../../src/main/app/core';
import { generatedCandles, toCsv } from '../../../support/generated-candles';
import { asFile } from '../../../support/test-core';

type Walk = Parameters<typeof generatedCandles>[0];

/** Rises and falls in turn, so that the panel buys, holds and sells. */
export const swings = (index: number) => 0.008 * Math.sin(index / 14);

export const candlesOf = (options: Walk = {}) => generatedCandles({ count: 200, drift: swings, ...options });

export const assetOf = (name: string, candles = candlesOf()) => ({ file: asFile(name, toCsv(candles)) });

export async function backtestToEnd(core: Core, request) {
  const { backtests } = core;
  return readBack(core, backtests.launch(await backtests.prepare(request)));
}

export async function readBack({ backtests }: Core, id: string) {
  const summary = await backtests.ended(id);
  const rows = summary.assets.flatMap(({ name }) => backtests.decisions(id, name));
  return { ...summary, rows, report: backtests.report(id) };
}

export async function debateOf(core: Core, id: string, { asset, asOf }: { asset: string; asOf: string }) {
  const { sessionId, warning } = await core.backtests.open({ id, asset, asOf });
  return { ...core.sessions.read(sessionId), warning };
}

export const linesOf = async ({ backtests }: Core, id: string) =>
  (await Array.fromAsync(backtests.decisionLines(id))).flat();
