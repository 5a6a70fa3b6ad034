import type { Dossier } from '../../../shared/dossier/dossier';
import { RostrumError, badInput } from '../../../shared/errors';
import type { PriceHistory } from '../../../shared/market';
import type { PriceFile } from '../../../shared/requests';
import type { Timeframe } from '../../../shared/timeframe';
import { symbolFromFileName } from '../../sources/files/price-file';
import { divides, inTimeframe } from '../prices/local-prices';
import { readWholeFile, type FileReader } from './file-prices';
import { isScoredOnDays, type PriceSource } from './price-source';
import { scaleOnto } from './scoring/price-scale';

export interface FileDebate {
  dossier: Dossier;
  hasDaily: boolean;
}

function inScoringBars(history: PriceHistory, timeframe: Timeframe): PriceHistory | null {
  if (!divides(history.timeframe, timeframe)) return null;
  return inTimeframe(history, timeframe, history.candles.at(-1)?.closedAt ?? 0);
}

/** The file in each timeframe in which it carries on the prices of one of these calls. */
function continuations(history: PriceHistory, waiting: readonly PriceSource[]): PriceHistory[] {
  const own = waiting.filter(({ symbol }) => symbol === history.instrument.symbol);
  return [...new Set(own.map(({ timeframe }) => timeframe))].flatMap((timeframe) => {
    const bars = inScoringBars(history, timeframe);
    const carriesOn = (source: PriceSource): boolean =>
      bars !== null && source.timeframe === timeframe && scaleOnto(source.anchor, bars.candles) !== null;
    return bars && own.some(carriesOn) ? [bars] : [];
  });
}

/** What is worth keeping of a debate's file: the bars that score this debate, and those that score earlier ones. */
export async function keptOfDebate(
  file: PriceFile,
  { dossier, hasDaily }: FileDebate,
  waiting: readonly PriceSource[],
  reader: FileReader,
): Promise<PriceHistory[]> {
  try {
    const whole = { ...(await readWholeFile(dossier.symbol, file, reader)), instrument: dossier.instrument };
    const runsOn = (whole.candles.at(-1)?.closedAt ?? 0) > Date.parse(dossier.asOf);
    const timeframe = hasDaily && isScoredOnDays(dossier.timeframe) ? '1d' : dossier.timeframe;
    const own = runsOn ? inScoringBars(whole, timeframe) : null;
    return [...(own ? [own] : []), ...continuations(whole, waiting)];
  } catch (error) {
    // A fault in rows after the as-of time must not stop the debate. Its call will ask for a file.
    if (error instanceof RostrumError) return [];
    throw error;
  }
}

/** A file that was given to score calls. Without a symbol, it is known by its very closes, or else by its name. */
export async function keptOfOffer(
  file: PriceFile,
  symbol: string | undefined,
  waiting: readonly PriceSource[],
  reader: FileReader,
): Promise<[PriceHistory, ...PriceHistory[]]> {
  const whole = await readWholeFile(symbol ?? symbolFromFileName(file.name), file, reader);
  const isIdentical = ({ anchor, timeframe }: PriceSource): boolean =>
    scaleOnto(anchor, inScoringBars(whole, timeframe)?.candles ?? []) === 1;
  const isNamed = symbol !== undefined || waiting.some((source) => source.symbol === whole.instrument.symbol);
  const known = (isNamed ? null : waiting.find(isIdentical)?.symbol) ?? whole.instrument.symbol;
  const [first, ...others] = continuations(
    { ...whole, instrument: { ...whole.instrument, symbol: known } },
    waiting,
  );
  if (first) return [first, ...others];
  throw badInput(
    waiting.some((source) => source.symbol === known)
      ? `${file.name} does not match the prices of ${known} that were debated; use a file from the same source that includes the weeks before the call.`
      : `No call or paper position on ${known} is waiting for prices; if ${file.name} is of another symbol, name the file after it.`,
  );
}
