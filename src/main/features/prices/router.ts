import { implement, type Router } from '@orpc/server';
import { contract } from '../../../shared/api';
import { symbolFromFileName } from '../../sources/files/price-file';
import { saveJumpAnswer } from '../../sources/jump-answers';
import type { Engine } from '../engine';
import { isLargeFile } from './local-prices';
import { importSeries, listSeries, removeSeries } from './series';

export function pricesRouter(
  engine: Engine,
): Router<Pick<typeof contract, 'market' | 'series'>, Record<never, never>> {
  const { host, database, markets, series, debates, sessions, reader } = engine;
  const api = implement(contract);
  return {
    market: {
      search: api.market.search.handler(({ input }) => markets.search(input.query, input.exchange)),
      exchanges: api.market.exchanges.handler(() => markets.exchanges()),
      remembered: api.market.remembered.handler(({ input }) => sessions.lastMarket(input.symbol)),
      symbolOfFile: api.market.symbolOfFile.handler(({ input }) => symbolFromFileName(input.name)),
      preview: api.market.preview.handler(async ({ input }) =>
        sessions.preview(await debates.research({ ...input, format: 'bull-bear' }, { forRules: true })),
      ),
      answerJump: api.market.answerJump.handler(({ input }) => saveJumpAnswer(database, input)),
      quote: api.market.quote.handler(({ input }) => markets.quote(input.instrument, input.exchange)),
    },
    series: {
      import: api.series.import.handler(({ input }) => {
        const inWorker = reader.runIf(input.files.some(isLargeFile), 'importSeries', input);
        return (
          inWorker?.finally(() => series.forgetLoaded()) ?? importSeries(series, input, host.clock.now())
        );
      }),
      list: api.series.list.handler(() => listSeries(series)),
      remove: api.series.remove.handler(({ input }) => removeSeries(series, input.name)),
    },
  };
}
