import type { Fact } from '../../../shared/dossier/dossier';

/** A price on the chart, unlike a range, an oscillator or the price of something else. */
export const isLevel = ({ scale, id }: Fact): boolean =>
  scale === 'price' && !/^(macd|atr|company|oil)\b/.test(id);

/** The asset's own price, which speakers give without a name. The live one counts too. */
export const isClose = ({ id }: Fact): boolean => /^(price\.(close|live)|daily\.close)$/.test(id);

/** An indicator's earlier reading has the indicator's id and this ending. */
const ENDING = '.past';

export const isEarlierReading = ({ id }: Fact): boolean => id.endsWith(ENDING);

export const presentIdOf = (fact: Fact): string =>
  isEarlierReading(fact) ? fact.id.slice(0, -ENDING.length) : fact.id;
