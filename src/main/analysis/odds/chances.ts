import type { Forecast } from '../../../shared/dossier/forecast';

const SLOPE = 1.7;

/** The price that the last close stays under with that chance. */
export function closeUnder({ price, volatility, drift }: Forecast, chance: number): number {
  return price * Math.exp(drift + (volatility * Math.log(chance / (1 - chance))) / SLOPE);
}

export function chanceOfCloseUnder({ price, volatility, drift }: Forecast, level: number): number {
  return 1 / (1 + Math.exp((-SLOPE * (Math.log(level / price) - drift)) / volatility));
}

/** The level over (1) or under (-1) the price that some bar reaches with that chance. */
export function levelTouched({ price, volatility }: Forecast, side: 1 | -1, chance: number): number {
  return price * Math.exp((side * volatility * Math.log(2 / chance - 1)) / SLOPE);
}

export function chanceOfTouch({ price, volatility }: Forecast, level: number): number {
  return 2 / (1 + Math.exp((SLOPE * Math.abs(Math.log(level / price))) / volatility));
}
