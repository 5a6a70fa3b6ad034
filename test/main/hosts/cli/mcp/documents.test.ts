import { expect, it } from 'vitest';
import { connect } from './support';

const OUTLOOK = 'Revenue is expected to be $4.5 billion in the next quarter.';

async function withRelease() {
  const connected = await connect();
  const { cli } = connected;
  const file = cli.write(
    'release.txt',
    `Acme reports its results.\n\n${OUTLOOK}\n\nThe founder will retire.`,
  );
  const [{ id }] = await cli.json('documents', 'add', file, '--symbol', 'ACME', '--date', '2023-11-28');
  return { ...connected, id };
}

it('lists, searches and reads documents, and hides those that were not public at the as-of time', async () => {
  const { call, refusal, id } = await withRelease();
  const [before, after] = [{ asOf: '2023-11-28' }, { asOf: '2023-11-29' }];
  expect((await call('list_documents', { symbol: 'acme', ...after })).documents).toMatchObject([
    { id, source: 'release.txt', day: '2023-11-28' },
  ]);
  const search = { symbol: 'ACME', query: 'expected revenue', limit: 1 };
  const [hit] = (await call('search_documents', search)).hits;
  expect(hit.document).toBe(id);
  expect(hit.passages).toContainEqual({ number: 2, thirdPartyText: OUTLOOK });
  expect(await call('read_document', { id, from: 2, count: 1 })).toMatchObject({
    excerpts: [{ passages: [{ number: 2, thirdPartyText: OUTLOOK }] }],
    next: 3,
  });
  expect((await call('read_document', { id, from: 3, count: 1 })).next).toBeNull();

  expect((await call('list_documents', { symbol: 'ACME', ...before })).documents).toEqual([]);
  expect((await call('search_documents', { ...search, ...before })).hits).toEqual([]);
  expect(await refusal('read_document', { id, ...before })).toContain('as of 2023-11-28');
});

it("answers the user's question with the memo, and gives its quotations in the document's words", async () => {
  const { call, cli, id } = await withRelease();
  cli.prices();
  const question = 'What revenue does it expect?';
  const { memo } = await call('run_debate', {
    symbol: 'ACME',
    pricesFile: 'prices.csv',
    asOf: '2023-12-01',
    question,
  });
  expect(memo.question).toBe(question);
  const quotation = memo.quotations.find(({ thirdPartyText }) => thirdPartyText === OUTLOOK);
  expect(quotation).toMatchObject({ document: id, passage: 2 });
  expect(JSON.stringify([memo.answer, memo.notes, memo.parts])).toContain(`[${quotation.number}]`);
});
