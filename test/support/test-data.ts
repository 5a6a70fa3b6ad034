import { join } from 'node:path';

const folder = process.env.ROSTRUM_TEST_DATA;

/** Real market data is not ours to ship, so the suites that read it skip without this folder. */
export const hasTestData = Boolean(folder);

export const testData = (...path) => join(folder ?? '', ...path);
