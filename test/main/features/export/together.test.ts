import { describe, expect, it } from 'vitest';
import type { Core } from '../../../../src/main/app/core';
import { saveJumpAnswer } from '../../../../src/main/sources/jump-answers';
import { jumpAnswerSchema, readJumpFlag } from '../../../../src/shared/price-jumps';
import { rosterSchema } from '../../../../src/shared/roles/role';
import { gate } from '../../../browser/support/models';
import { generatedCandles, toCsv } from '../../../support/generated-candles';
import { THREE_LOSERS, harvestToEnd, onList } from '../../../support/harvest';
import { FAULTS } from '../../../support/model-server';
import { startPanel } from '../../../support/scripted-panel';
import { tempFolder } from '../../../support/temp-folder';
import { asFile, debateToEnd, testCore, untilEnded } from '../../../support/test-core';
import { COIN, STOCK, importInto, jsonOf } from './sessions';

const ANSWER = '{"answerable":true,"answer":[{"facts":[],"text":"Beware the zebra."}]}';
const found = (core: Core, text: string) => core.library.page({ text }).items.map(({ id }) => id);

describe('a search', () => {
  it("finds the devil's advocate's case, and own roles and panels by name", async () => {
    const core = testCore();
    const roles = [{ name: 'Pangolin', goal: 'Buy cheaply.', sees: ['macro'] }];
    const roster = rosterSchema.parse({ name: 'Menagerie', specialists: ['risk', 'trader'], roles });
    const { id, challenge } = await debateToEnd(core, { ...STOCK, format: 'war-room', roster, devil: true });
    const texts = [`"${(challenge as any).thesis.text}"`, 'pangolin', 'menagerie'];
    expect(texts.map((text) => found(core, text))).toEqual([[id], [id], [id]]);
  });

  it('finds questions and their answers, in an imported session too', async () => {
    const model = await startPanel({ reply: () => ANSWER });
    const [core, there] = [testCore(), testCore()];
    const { id } = await debateToEnd(core, COIN);
    importInto(there, jsonOf(core, id));
    expect([found(core, 'okapi'), found(there, 'okapi')]).toEqual([[], []]);
    await core.followUps.ask({ id, text: 'And the okapi?', ...model.seated });
    importInto(there, jsonOf(core, id));
    expect([found(core, 'okapi zebra'), found(there, 'okapi zebra')]).toEqual([[id], [id]]);

    await there.followUps.ask({ id, text: 'And the gnu?', ...model.seated });
    expect(there.review.calls(id).map(({ user }) => user.includes('the gnu'))).toEqual([false, true]);
  });
});

it('keeps a thesis and the answers that had come when Rostrum closes', async () => {
  const stance = '{"for":[],"against":[],"reason":"It is weak.","stance":"disagrees"}';
  const asked = gate();
  const model = await startPanel({
    reply: (body) => {
      if (body.messages[1].content.includes('the RISK')) return stance;
      asked.open();
      return { text: '{"for"', breaks: 'stall' };
    },
  });
  const home = tempFolder();
  const core = testCore({ home });
  const { id } = await debateToEnd(core, STOCK);
  const put = core.followUps.thesis({ id, action: 'BUY', text: 'It rises.', ...model.seated });
  put.catch(() => {});
  await asked.opened;
  await expect.poll(() => core.review.calls(id)).toHaveLength(1);
  await core.close();

  const reopened = testCore({ home });
  const replies = reopened.followUps.view(id).followUps.flatMap((followUp) => followUp.replies);
  expect(replies.filter((reply) => reply.model)).toMatchObject([
    { seat: 'risk', stance: 'disagrees' },
    { seat: 'trader', status: 'failed', stance: null },
  ]);
  const reserved = reopened.database.prepare("SELECT count(*) FROM model_charges WHERE state = 'reserved'");
  expect(reserved.pluck().get()).toBe(0);
});

it('does not take the supposed bars of two what-ifs for a split', async () => {
  const core = testCore();
  const { id, dossier } = await debateToEnd(core, COIN);
  const { whatIfs } = core.followUps;
  const moved = async (move: number) =>
    (await untilEnded(core, whatIfs.start(await whatIfs.prepare({ id, move })))).id;
  const { notes, subjects } = core.review.compare(await moved(-10), await moved(10));
  expect(notes).toEqual([]);
  const isClose = (fact: { id: string }) => fact.id === 'price.close';
  expect(subjects[0].facts.changed.find(isClose).difference).toBeCloseTo(
    dossier.facts.find(isClose).value * 0.2,
    1,
  );
});

it("says beside a what-if's chart that its last bar is not the source's", async () => {
  const core = testCore();
  const { id } = await debateToEnd(core, COIN);
  const { whatIfs } = core.followUps;
  const whatIf = await untilEnded(core, whatIfs.start(await whatIfs.prepare({ id, move: -10 })));
  expect(core.exports.session(whatIf.id, 'md').text).toMatch(/^Prices: .* The last bar is hypothetical/m);
  expect(core.exports.session(id, 'md').text).not.toContain('hypothetical');
});

it('subtracts no prices across a split that a file is not adjusted for', async () => {
  const core = testCore();
  const candles = generatedCandles({ count: 120, weekdaysOnly: true }).map((bar, at) => {
    const [open, high, low, close] = [bar.open, bar.high, bar.low, bar.close].map((price) =>
      at < 100 ? price * 10 : price,
    );
    return { ...bar, open, high, low, close };
  });
  const upTo = async (count: number) => {
    const file = asFile('prices.csv', toCsv(candles.slice(0, count)));
    return (await debateToEnd(core, { symbol: 'ACME', file, format: 'bull-bear', rounds: 1 })).id;
  };
  saveJumpAnswer(core.database, jumpAnswerSchema.parse(readJumpFlag('ACME@2023-05-22=10:1')));
  const [before, after, later] = [await upTo(100), await upTo(101), await upTo(120)];
  const notes = (a: string, b: string) => core.review.compare(a, b).notes.join();
  expect(notes(before, after)).toContain('different price scales');
  expect(notes(later, before)).toContain('different price scales');
  expect(notes(after, later)).toBe('');
  expect(core.exports.session(later, 'md').text).toMatch(/## Notes on the data.*split.*## Votes/s);
});

describe("a report gives a gap's cause, without advice or addresses that are for its owner", () => {
  const OWNERS = /Settings|ROSTRUM|_KEY|rostrum series| --[a-z]|127\.0\.0\.1|choose another/;

  it('for missing data', async () => {
    const core = testCore();
    const { id } = await debateToEnd(core, { ...STOCK, format: 'war-room' });
    const { text } = core.exports.session(id, 'md');
    expect(text).not.toMatch(OWNERS);
    expect(text).toContain('The SEC requires a contact email with each request.');
    expect(text).toContain('**Macro abstained:** FRED was not asked, as Rostrum is offline.\n');
  });

  it.each([
    ['an asset', (core, seated) => debateToEnd(core, { ...COIN, ...seated })],
    ['a portfolio', (core, seated) => harvestToEnd(core, { ...onList(THREE_LOSERS), ...seated })],
  ])('for a failed call on %s', async (_, debate) => {
    const model = await startPanel({ reply: () => FAULTS.noCredit() });
    const core = testCore();
    const { text } = core.exports.session((await debate(core, model.seated)).id, 'md', true);
    expect(text).not.toMatch(OWNERS);
    expect(text).toContain(
      'The server says that the account is out of credit, or that its quota is used up (The quota is used up).',
    );
  });
});
