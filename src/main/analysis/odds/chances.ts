import type { Forecast } from '../../../shared/dossier/forecast';
import { rememberUpTo } from '../remember';
import { clamp } from '../statistics';
import { FITTED_HORIZONS, SHARES } from './fitted';
import type { VolatilityModel } from './volatility';

/** What followed past forecasts of one horizon. Each list holds the quantiles at `SHARES`, in forecast deviations. */
export interface FittedHorizon extends VolatilityModel {
  sessions: number;
  /** Of the last close. */
  closes: readonly number[];
  /** Of the deepest fall, and of the highest rise. Both count away from the starting price. */
  falls: readonly number[];
  rises: readonly number[];
}

/** Reads `ys` at `x` along the rising `xs`, in straight lines, and stays level beyond their ends. */
function interpolate(xs: readonly number[], ys: readonly number[], x: number): number {
  const after = xs.findIndex((known) => known > x);
  if (after <= 0) return ys.at(after) as number;
  const [x0, x1, y0, y1] = [xs[after - 1], xs[after], ys[after - 1], ys[after]] as [
    number,
    number,
    number,
    number,
  ];
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

/** A horizon between two fitted ones takes a blend of them, and one beyond the longest takes the longest. */
export const fittedFor = rememberUpTo(50, (sessions: number): FittedHorizon => {
  const lengths = FITTED_HORIZONS.map((fitted) => Math.log(fitted.sessions));
  const blend = (read: (fitted: FittedHorizon) => number): number =>
    interpolate(lengths, FITTED_HORIZONS.map(read), Math.log(sessions));
  const list = (name: 'weights' | 'closes' | 'falls' | 'rises'): number[] =>
    (FITTED_HORIZONS[0] as FittedHorizon)[name].map((_, at) => blend((fitted) => fitted[name][at] as number));
  return {
    sessions,
    weights: list('weights'),
    usualMiss: blend(({ usualMiss }) => usualMiss),
    closes: list('closes'),
    falls: list('falls'),
    rises: list('rises'),
  };
});

/** The price that the last close stays under with that chance. */
export function closeUnder({ price, sessions, volatility, drift }: Forecast, chance: number): number {
  return price * Math.exp(drift + volatility * interpolate(SHARES, fittedFor(sessions).closes, chance));
}

export function chanceOfCloseUnder({ price, sessions, volatility, drift }: Forecast, level: number): number {
  return interpolate(fittedFor(sessions).closes, SHARES, (Math.log(level / price) - drift) / volatility);
}

/** A drift of one deviation moves a random walk's usual extremes by about this much, in logarithms. */
const DRIFT_ON_EXTREMES = 0.6;

/** The distance in log price that 1 stands for among the rises (1) or the falls (-1). */
function reachOf({ volatility, drift }: Forecast, side: number): number {
  return volatility * Math.exp(DRIFT_ON_EXTREMES * clamp((side * drift) / volatility, -1, 1));
}

const extremesOf = ({ sessions }: Forecast, side: number): readonly number[] =>
  fittedFor(sessions)[side > 0 ? 'rises' : 'falls'];

/** The level over (1) or under (-1) the price that some bar reaches with that chance. */
export function levelTouched(forecast: Forecast, side: 1 | -1, chance: number): number {
  const distance = Math.max(0, interpolate(SHARES, extremesOf(forecast, side), 1 - chance));
  return forecast.price * Math.exp(side * distance * reachOf(forecast, side));
}

export function chanceOfTouch(forecast: Forecast, level: number): number {
  const distance = Math.log(level / forecast.price);
  const side = Math.sign(distance);
  return 1 - interpolate(extremesOf(forecast, side), SHARES, Math.abs(distance) / reachOf(forecast, side));
}
