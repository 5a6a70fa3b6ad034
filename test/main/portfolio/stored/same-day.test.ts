import { expect, it } from 'vitest';
import { plannedFill } from '../../../../src/shared/harvest/orders';
import { harvestToEnd } from '../../../support/harvest';
import { holdings, portfolioUnder, trades } from './support';

it.each([[[]], [[trades('history.csv', '2026-03-02,buy,OAK,100,100')]]])(
  "records a sale on the day of a holdings file, and keeps it through the broker's export",
  async (history) => {
    const { core, portfolio, profile, held, open } = portfolioUnder('flat:30');
    await portfolio.import([...history, holdings('held.csv', 'OAK,100,10000,2026-03-02,40')]);
    const { id, outcome } = await harvestToEnd(core, { profile });
    await core.harvestRecords.record(id, {}, [{ ...plannedFill(outcome!.plan.orders[0]!), quantity: '41' }]);
    expect([await held(), await open()]).toEqual([{ OAK: '59' }, []]);
    await portfolio.import([trades('later.csv', '2026-12-10,sell,OAK,41,40.1')]);
    expect([await held(), await open()]).toEqual([{ OAK: '59' }, []]);
  },
);
