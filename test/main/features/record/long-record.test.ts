import { expect, it, vi } from 'vitest';
import { describeContext } from '../../../../src/shared/record/call-wording';
import { MOST_EARLIER_CALLS } from '../../../../src/shared/record/views';
import { debateToEnd, onGenerated, testCore } from '../../../support/test-core';
import { storeEarlierCalls } from './earlier-calls';

it('opens a verdict and begins a debate without reading the whole record', async () => {
  const core = testCore();
  const { id } = await debateToEnd(core, onGenerated('BTC/USDT', { drift: 0.006 }));
  await storeEarlierCalls(core, id, MOST_EARLIER_CALLS + 50);

  const prepare = vi.spyOn(core.database, 'prepare');
  const context = await core.record.about(id);
  const { dossier, terms } = core.record.teach(core.log.read(id));
  const queries = prepare.mock.calls
    .map(([sql]) => sql)
    .filter((sql) => /^SELECT[^]*FROM (calls|sessions)/.test(sql));
  const steps = queries.flatMap((sql) =>
    core.database.prepare(`EXPLAIN QUERY PLAN ${sql.replaceAll(/@\w+|\?/g, '1')}`).all(),
  );
  expect(steps.length).toBeGreaterThan(8);
  expect(
    steps.filter(({ detail }) =>
      /^SCAN (?!sessions USING INDEX sessions_to_enrol)|FOR ORDER BY/.test(detail),
    ),
  ).toEqual([]);

  expect(context.alike).toMatchObject([{ count: MOST_EARLIER_CALLS }]);
  expect(describeContext({ ...context, basis: null })[0][1]).toContain('the latest only');
  expect(terms.learned.edges).toMatchObject([{ count: MOST_EARLIER_CALLS }]);
  expect(dossier.lessons).toHaveLength(3);

  const { calls, records } = core.record.view(10);
  expect(calls.map(({ result }) => result !== null)).toEqual([false, ...Array(10).fill(true)]);
  expect(records[1].scorecard.verdicts).toBe(MOST_EARLIER_CALLS + 50);
});
