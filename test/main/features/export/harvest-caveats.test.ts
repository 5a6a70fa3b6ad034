import { expect, it } from 'vitest';
import { caveatsOf } from '../../../../src/shared/harvest/wording';
import { textOf } from '../../../../src/shared/message';
import { THREE_LOSERS, harvestReply, harvestToEnd, onList } from '../../../support/harvest';
import { httpError } from '../../../support/model-server';
import { roleOf, startPanel } from '../../../support/scripted-panel';
import { testCore } from '../../../support/test-core';
import { portfolioUnder, trades } from '../../portfolio/stored/support';
import { documentOf, importInto } from './sessions';

/** As a release that stored only sentences would have written it. */
const asOld = (value: object) =>
  JSON.parse(JSON.stringify(value), (name, field) =>
    name === 'messages' || name === 'namesSymbol' ? undefined : field,
  );

function reportOn(document): string {
  const core = testCore();
  return core.exports.session(importInto(core, document).session.id, 'md', true).text;
}

it("leaves the owner's part out of a warning on a failed call, in a new session as in an old one", async () => {
  const { seated } = await startPanel({
    reply: (body) => (roleOf(body) === 'risk' ? httpError(400, 'PANGOLIN') : harvestReply(body)),
  });
  const core = testCore();
  const { id, outcome } = await harvestToEnd(core, { ...onList(THREE_LOSERS), ...seated });
  expect(outcome.warnings.join()).toContain('127.0.0.1');

  const document = documentOf(core, id);
  const report = reportOn(document);
  expect(report).toMatch(/could not be heard in round 1.*PANGOLIN/);
  expect(report).not.toContain('127.0.0.1');
  expect(reportOn(asOld(document))).toBe(report);
});

it('gives a new caveat whole, though it sounds like advice', async () => {
  const core = testCore();
  const document = documentOf(core, (await harvestToEnd(core, onList(THREE_LOSERS))).id);
  const caveat = 'Two funds merged; add their shares to compare them.';
  document.events[0].event.book.warnings.push(caveat);
  expect(reportOn(document)).toContain(caveat);
  expect(reportOn(asOld(document))).toContain('Two funds merged.');
});

it('names each symbol that is not debated once, in a new book as in an old one', async () => {
  const { portfolio, profile } = portfolioUnder('us');
  const file = trades('a.csv', '2026-01-05,sell,GONE,5,10', '2026-01-05,buy,BARE,5,10');
  const { book } = await portfolio.harvestBook({ profile, file });
  const notDebated = (one) => Object.fromEntries(caveatsOf(one, null))['Not debated'].map(textOf);
  expect(notDebated(book)).toEqual([
    expect.stringMatching(/^BARE: It has no price/),
    expect.stringMatching(/^GONE in .*the purchase of 5/),
  ]);
  expect(notDebated(asOld(book))).toEqual(notDebated(book));
});
