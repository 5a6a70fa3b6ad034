import { mappingOf } from '../../../../src/main/hosts/cli/portfolio/mapping';
import { NO_MAPPING, type UnmappedFile } from '../../../../src/shared/portfolio/broker-file';
import { portfolioUnder, table } from '../stored/support';
import { read } from './reading';

/** A mapping as the command line gives it, with `;` between the `--map` flags. */
export const flags = (map: string, ...word: string[]) => ({
  mapping: mappingOf({ map: map ? map.split(';') : [], word }),
});

export const suggestedFor = async (text: string) =>
  ((await read(text, { mapping: NO_MAPPING })) as unknown as UnmappedFile).suggested;

/** What is held after importing the file, and what is left to mend. */
export async function imported(tax: string, text: string, options = {}) {
  const { portfolio, open } = portfolioUnder(tax);
  await portfolio.import([{ ...table('export.csv', text), ...options }]);
  const { positions } = await portfolio.view();
  const held = positions.map(({ quantity, symbol, cost }) => `${quantity} ${symbol} ${cost}`).toSorted();
  return { held, mends: (await open()).filter(({ kind }) => kind !== 'account').map(({ kind }) => kind) };
}
