import { expect, onTestFinished, test } from 'vitest';
import { startMarketServer } from '../../../support/market-server';
import { socialRecordings } from '../../../support/social-recordings';
import { debateToEnd, testCore } from '../../../support/test-core';
import { hasTestData } from '../../../support/test-data';

const now = '2026-11-04T15:00:00Z';

test.for(['stand-ins', 'recordings'])(
  'both seats vote in a whole debate on the %s',
  async (kind, { skip }) => {
    skip(kind === 'recordings' && !hasTestData);
    const server = await startMarketServer({
      now,
      services: kind === 'recordings' ? socialRecordings() : {},
    });
    onTestFinished(() => server.close());
    const core = testCore({ now, mirror: server.url, env: { X_BEARER_TOKEN: 'token' } });
    const { rounds } = await debateToEnd(core, { symbol: 'NVDA' });
    const own = rounds[0].statements.filter(({ agent }) => ['chips', 'sentiment'].includes(agent));
    expect(own.map(({ status }) => status)).toEqual(['spoke', 'spoke']);
    expect(new Set(own.flatMap(({ points }) => points.map(({ check }) => check)))).toEqual(
      new Set(['verified']),
    );
  },
);
