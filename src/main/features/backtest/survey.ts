import { createHash } from 'node:crypto';
import type { AssetPlan, SkippedAsset } from '../../../shared/backtest/views';
import { RULES_PANEL, modelNames, panelModelNames } from '../../../shared/debate/seats';
import type { Session } from '../../../shared/debate/session';
import { RostrumError, badInput, type ErrorKind } from '../../../shared/errors';
import { plural } from '../../../shared/figures';
import { notesOf, withMessages, withParts } from '../../../shared/message';
import { isoDate, isoTime } from '../../../shared/time';
import { inBase64 } from '../../sources/files/user-file';
import type { Services } from '../../sources/services';
import { pack, type StoredInputs } from './backtest-store';
import type { Replay } from './replay/replay';
import { barsPerHorizon, scheduleOf } from './schedule';
import type { Inputs, Setup } from './setup';
import { replayOf } from './walk';

export interface Surveyed {
  plan: AssetPlan;
  stored: StoredInputs;
  /** One of its debates, not begun, to work out a model's cost from. */
  sample: Session;
}

export type Survey = Surveyed | (SkippedAsset & { kind: ErrorKind });

function tooShort({ candles, firstIndex, instrument }: Replay, { options, untilMs }: Setup): RostrumError {
  return badInput(
    candles.length <= firstIndex
      ? `A debate needs ${firstIndex + 1} bars of history, and ${instrument.symbol} has only ${plural(candles.length, 'bar')} up to ${isoDate(untilMs)}; use a longer history or a later end date.`
      : `The prices of ${instrument.symbol} end on ${isoDate(candles.at(-1)?.closedAt ?? 0)}, before ${options.from}; choose an earlier start date.`,
  );
}

async function read(inputs: Inputs, setup: Setup, services: Services): Promise<Surveyed> {
  const replay = await replayOf(inputs, setup, services);
  const { traded: candles, firstIndex, instrument, origin, timeframe, notes } = replay;
  const fromMs = setup.options.from === undefined ? -Infinity : Date.parse(setup.options.from);
  const open = scheduleOf(candles, { firstIndex, fromMs, every: 1 });
  const [first, last] = [candles[open[0] ?? -1], candles.at(-1)];
  if (!first || !last) throw tooShort(replay, setup);

  // Opening a late date first reads the file a second time, which only an estimate needs.
  const isEstimated = panelModelNames(setup.options.panel ?? RULES_PANEL).length > 0;
  const { session: sample } = await replay.open(isEstimated ? candles.length - 1 : candles.indexOf(first));
  const { format, horizonDays, seating } = sample.terms;
  const hasModel = modelNames(seating).length > 0;
  const every = setup.options.every ?? (hasModel ? barsPerHorizon(candles, horizonDays) : 1);
  // A market is pinned, so that the run goes on with the prices that it began with.
  const { symbol, assetClass } = instrument;
  const prices = inputs.file
    ? { file: inBase64(inputs.file) }
    : { symbol, exchange: origin.exchange ?? undefined };
  const packed = pack({ ...inputs, ...prices, news: inputs.news && inBase64(inputs.news) });
  return {
    sample,
    stored: { packed, hash: createHash('sha256').update(packed).digest('hex') },
    plan: {
      name: symbol,
      symbol,
      source: origin.label,
      assetClass,
      timeframe,
      format,
      horizonDays,
      every,
      from: isoTime(first.closedAt),
      to: isoTime(last.closedAt),
      planned: Math.ceil(open.length / every),
      notes,
      ...withMessages(notesOf(replay)),
    },
  };
}

/** What a run would decide on one asset, or why it can't. */
export async function survey(inputs: Inputs, setup: Setup, services: Services): Promise<Survey> {
  try {
    return await read(inputs, setup, services);
  } catch (error) {
    if (!(error instanceof RostrumError)) throw error;
    return {
      name: inputs.file?.name ?? inputs.symbol,
      why: error.message,
      ...withParts(error.parts),
      kind: error.kind,
    };
  }
}
