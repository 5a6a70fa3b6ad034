import { z } from 'zod';
import { debateRequestSchema, type DebateRequest } from '../../../../shared/debate/request';
import { badInput } from '../../../../shared/errors';
import { fileHintsSchema, priceFileSchema, type UserFile } from '../../../../shared/requests';
import { readPriceFile } from '../../../sources/files/price-file';
import { countKnownColumns } from '../../../sources/files/prices/column-names';
import { readTable } from '../../../sources/files/table/table';
import { bytesOf } from '../../../sources/files/user-file';
import type { ToolParts } from './tool';

const SAMPLE_SYMBOL = 'AAPL';
/** A header with this many of a price file's column names is one. */
const TELLING_COLUMNS = 4;

const request = debateRequestSchema.shape;
const path = z.string().min(1).max(4096).optional();

/** What to look at. `get_facts` and `run_debate` share it. */
export const dataInput = {
  symbol: request.symbol.describe('Such as NVDA, BRK.B, 0700.HK or BTC/USDT'),
  format: request.format.describe('Default: bull-bear for crypto, war-room for the rest'),
  rules: request.rules.describe("How readings become a verdict and a plan. Default: the user's Settings"),
  asOf: request.asOf.describe('YYYY-MM-DD: know nothing after the end of this day, in UTC'),
  timeframe: request.timeframe.describe("The length of a bar. Default: 1d, or the file's"),
  exchange: request.exchange.describe('A crypto exchange, such as kraken'),
  horizonDays: request.horizonDays.describe('How long a call is for. Default: 7 for crypto, 30 for stocks'),
  pricesFile: path.describe('A CSV of prices in an allowed folder, to use instead of a market'),
  newsFile: path.describe('A CSV of date, source and headline, to use instead of the feeds'),
  dateOrder: fileHintsSchema.shape.dateOrder.describe("Settles a file's ambiguous dates"),
  decimal: fileHintsSchema.shape.decimal.describe("Settles a file's ambiguous numbers"),
  currency: priceFileSchema.shape.currency.describe("The currency of a file's prices"),
  sample: request.sample.describe(
    `Use the bundled sample, ${SAMPLE_SYMBOL} from 2013 to 2018, to try Rostrum`,
  ),
};
type DataInput = z.output<z.ZodObject<typeof dataInput>>;

/** The reader's complaints quote cells, so the caller hears them only about a file of prices. */
function requirePrices(file: UserFile, symbol: string, nowMs: number): void {
  const [name, bytes] = [file.name, bytesOf(file)];
  const { header } = readTable(bytes, { name, countKnownColumns });
  if (header && countKnownColumns(header) >= TELLING_COLUMNS) return;
  try {
    readPriceFile(bytes, { name, symbol, hints: file, nowMs });
  } catch {
    throw badInput(
      `${name} does not read as prices: use a file with columns named Date, Open, High, Low and Close.`,
    );
  }
}

export async function dataRequest(input: DataInput, { core, folders }: ToolParts): Promise<DebateRequest> {
  const { symbol, format, rules, asOf, timeframe, exchange, horizonDays, sample } = input;
  const { pricesFile, newsFile, dateOrder, decimal, currency } = input;
  if (sample && (symbol.toUpperCase() !== SAMPLE_SYMBOL || pricesFile || newsFile)) {
    throw badInput(
      `The sample is ${SAMPLE_SYMBOL} alone: give that symbol and no file, or leave sample out.`,
    );
  }
  const read = async (given?: string): Promise<UserFile | undefined> =>
    given === undefined ? undefined : folders.read(given, { dateOrder, decimal });
  const [prices, news] = await Promise.all([read(pricesFile), read(newsFile)]);
  if (prices) requirePrices(prices, symbol, core.host.clock.now());
  const file = prices && { ...prices, currency };
  return { symbol, format, rules, asOf, timeframe, exchange, horizonDays, sample, file, news };
}
