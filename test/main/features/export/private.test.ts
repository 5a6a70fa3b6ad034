import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import type { Core } from '../../../../src/main/app/core';
import { applyConstitution } from '../../../../src/main/debate/constitution/constitution';
import { publicDocument } from '../../../../src/main/features/export/privacy/public-session';
import { EXPORT_FORMATS } from '../../../../src/shared/choices';
import { describeStep } from '../../../../src/shared/debate/verdict-wording';
import { profileFromFlag } from '../../../../src/shared/portfolio/tax-profile';
import { rosterSchema } from '../../../../src/shared/roles/role';
import { commandLine } from '../../../support/cli';
import { THREE_LOSERS, harvestReply, harvestToEnd, onList, position } from '../../../support/harvest';
import { FAULTS, httpError } from '../../../support/model-server';
import { panelReply, quotedFact, roleOf, startPanel } from '../../../support/scripted-panel';
import { asFile, debateToEnd, onGenerated, testCore, untilEnded } from '../../../support/test-core';
import { assetOf, backtestToEnd } from '../backtest/support';
import { storeVerdict } from '../paper/support';
import { trades } from '../../portfolio/stored/support';
import { AUDIT } from '../review/sessions';
import { COIN, STOCK, documentOf, importInto, jsonOf } from './sessions';

// Two owners run the same debate. If their exports are the same to the byte, then no amount that follows from their
// secrets is in them, however it was worked out or written.

const OWNERS = [
  { word: 'PANGOLIN', capital: '731942', held: '31621.57', units: 173, scale: 1, income: '187654' },
  { word: 'WALLAROO', capital: '268113', held: '99904.21', units: 941, scale: 3, income: '143219' },
];
type Owner = (typeof OWNERS)[number];

const NOW = '2026-12-10T12:00:00Z';
const rowsOf = (csv: string) => parse<Record<string, string>>(csv, { bom: true, columns: true });

/** Every file that can be made of the session, with its name. Ids are drawn at random, so they are blanked. */
function everyExport(core: Core, id: string, withPrivate = false): string {
  const { items } = core.library.page({ backtests: true });
  const files = [
    ...EXPORT_FORMATS.map((to) => core.exports.session(id, to, withPrivate)),
    core.exports.list(items, withPrivate),
  ];
  const all = files.map(({ name, text }) => `${name}\n${text}`).join('\n');
  return items.reduce((text, item) => text.replaceAll(item.id, 'ID'), all);
}

/** Returns the first owner's export, and the session that it gives when imported elsewhere. */
async function expectNoTrace(debate: (core: Core, owner: Owner) => Promise<string>) {
  const runs = [];
  for (const owner of OWNERS) {
    const core = testCore({ now: NOW });
    const id = await debate(core, owner);
    core.library.journals.write(id, { tags: [owner.word], note: owner.word, did: owner.word });
    const text = everyExport(core, id);
    expect(text).not.toMatch(new RegExp(owner.word, 'i'));
    expect(everyExport(core, id, true)).toContain(owner.word);
    runs.push({ core, id, text });
  }
  expect(runs[0].text.split('\n')).toEqual(runs[1].text.split('\n'));

  const [{ core, id, text }, there] = [runs[0], testCore()];
  const json = core.exports.session(id, 'json').text;
  expect(importInto(there, json)).toMatchObject({ result: 'added', session: { id, withheld: true } });
  expect(JSON.parse(there.exports.session(id, 'json').text)).toEqual(JSON.parse(json));
  core.library.bin.put([id]);
  expect(importInto(core, json)).toMatchObject({ result: 'known', session: { id } });
  expect(core.log.summary(id).withheld).toBeUndefined();
  return { text, there, id };
}

/** One call at a time, so that the log has one order. Token counts would follow the length of a secret. */
async function seatModel(reply) {
  const usage = { prompt_tokens: 100, completion_tokens: 50 };
  const model = await startPanel({
    reply: (body) => {
      const said = reply(body);
      return typeof said === 'string' ? { text: said, usage } : said;
    },
  });
  return { ...model.seated, concurrency: 1 };
}

describe.each([
  ['bull-bear', COIN],
  ['war-room', STOCK],
])('a %s debate', (format, prices) => {
  const on = ({ capital, held }: Owner) => ({ ...prices, format, devil: true, capital, held });

  it('shows the size as a share, and withholds the amounts', async () => {
    const { there, id, text } = await expectNoTrace(
      async (core, { capital }) => (await debateToEnd(core, { ...prices, format, capital, devil: true })).id,
    );
    const { title, lines } = describeStep(there.sessions.read(id).verdict);
    expect(title).toMatch(/^Buy with [\d.]+% of capital$/);
    expect(lines.at(-1)).toBe('The amounts are withheld as private.');
    expect(text.match(/\[private\]/g)).toHaveLength(2);
  });

  it('withholds a holding, the size that follows from it, and questions', async () => {
    const { there, id, text } = await expectNoTrace(async (core, owner) => {
      const session = await debateToEnd(core, on(owner));
      await core.followUps.ask({ id: session.id, text: `What size, ${owner.word}?` });
      return session.id;
    });
    const { verdict } = there.sessions.read(id);
    expect(verdict).toMatchObject({ action: 'BUY', position: null, ruling: { result: 'withheld' } });
    expect(describeStep(verdict)).toEqual({ title: 'Buy', lines: ['The size is withheld as private.'] });
    expect(text).not.toContain('Change nothing');
    expect(rowsOf(there.exports.session(id, 'csv').text).at(-1).position).toBe('[private]');
    const own = await debateToEnd(there, { ...prices, format, capital: '5000' });
    expect(there.review.compare(id, own.id).terms).toContainEqual(
      expect.objectContaining({ a: 'withheld', b: '5,000 USD' }),
    );
    const { whatIfs } = there.followUps;
    const rerun = await untilEnded(there, whatIfs.start(await whatIfs.prepare({ id, move: -5 })));
    expect(rerun.verdict.sizing).toBeNull();
  });

  it.each([
    ['every seat', () => true],
    ['the last to speak', (seat: string) => /chair|juror/.test(seat)],
    ["the devil's advocate", (seat: string) => /devil/.test(seat)],
  ])("withholds a model's hint at the holding, from %s", async (_, hints) => {
    const seated = await seatModel((body) => {
      if (!roleOf(body) || !hints(roleOf(body))) return panelReply(body);
      const hint = Number.parseFloat(quotedFact(body, 'held')) > 10 ? 'You own plenty.' : 'You own little.';
      const reply = JSON.parse(panelReply(body));
      const points = reply.points?.map((point) => ({ ...point, why: hint }));
      return JSON.stringify({ ...reply, points, thesis: hint, wrongIf: hint, reason: hint, answer: hint });
    });
    const { text, there, id } = await expectNoTrace(async (core, owner) => {
      const session = await debateToEnd(core, { ...on(owner), ...seated });
      expect(jsonOf(core, session.id)).toContain('You own');
      return session.id;
    });
    expect(text).not.toContain('You own');
    expect(there.sessions.read(id).rounds[0].statements[0]).toMatchObject({
      status: 'spoke',
      model: 'stand-in',
    });
  });

  it("keeps a model's words where it was shown no holding", async () => {
    const seated = await seatModel((body) => panelReply(body));
    const { text } = await expectNoTrace(
      async (core, { capital }) => (await debateToEnd(core, { ...prices, format, capital, ...seated })).id,
    );
    expect(text).toMatch(/The last close is \d/);
  });

  it("withholds a server's error, which can quote the prompt", async () => {
    const { text } = await expectNoTrace(async (core, owner) => {
      const seated = await seatModel((body) =>
        /bear|risk|chair/.test(roleOf(body))
          ? httpError(400, `${owner.word} ${owner.held}`)
          : panelReply(body),
      );
      const { id } = await debateToEnd(core, { ...on(owner), ...seated });
      expect(jsonOf(core, id)).toContain(owner.held);
      return id;
    });
    expect(text).toContain('its message is withheld as private');
  });

  it("withholds the stored portfolio's units, in a what-if too", async () => {
    await expectNoTrace(async (core, { capital, units }) => {
      core.settings.update({ taxProfile: profileFromFlag('us') });
      await core.portfolio.import([trades('a.csv', `2015-01-06,BUY,ACME,${units},100`)]);
      const file = { ...STOCK.file, currency: 'USD' };
      const { id, dossier } = await debateToEnd(core, { ...STOCK, file, format, capital });
      expect(dossier.holdingNote).toContain(`holds ${units} of`);
      const { whatIfs } = core.followUps;
      return (await untilEnded(core, whatIfs.start(await whatIfs.prepare({ id, move: 2 })))).id;
    });
  });
});

it("withholds a role's goal, and all that is said after a model has read it", async () => {
  const { text } = await expectNoTrace(async (core, { word }) => {
    const seated = await seatModel((body) => {
      const heard = JSON.stringify(body.messages).includes(word) ? `Mind the ${word}.` : 'No aside.';
      const points = [{ facts: ['price.close'], claim: heard, why: heard }];
      return panelReply(body, { points, thesis: heard, summary: heard });
    });
    const roles = [{ name: 'Saver', goal: `Protect the ${word} fund.`, sees: ['trader'] }];
    const roster = rosterSchema.parse({ name: 'Mine', specialists: ['risk'], roles });
    return (await debateToEnd(core, { ...STOCK, format: 'war-room', roster, devil: true, ...seated })).id;
  });
  expect(text).toContain('No aside.');
});

it("withholds a backtest's capital", async () => {
  const { text } = await expectNoTrace(async (core, { capital }) => {
    const { id } = await backtestToEnd(core, { assets: [assetOf('AAA.csv')], every: 50, capital });
    const { asOf } = core.backtests.decisions(id, 'AAA').find(({ verdict }) => verdict === 'BUY');
    await core.backtests.open({ id, asset: 'AAA', asOf });
    return core.library.page({ backtests: true }).items[0].id;
  });
  expect(text).toMatch(/Buy with [\d.]+% of the sleeve/);
  expect(text).toContain('The amounts are withheld');
});

describe('a harvest debate', () => {
  const on = ({ word, scale, income }: Owner) => ({
    ...onList([
      position(word, 100 * scale, 2000, 1000, { account: `${word} 1` }),
      position(`${word}X`, 7 * scale, 400, 100),
    ]),
    profile: { ...profileFromFlag('us'), taxableIncome: income },
    setup: {
      seats: ['ESGAnalyst'],
      roles: [],
      restricted: [],
      excluded: [],
      esgScores: [],
      constraints: word,
    },
    devil: true,
  });

  it.each([false, true])('gives only its votes, on numbered positions (a review: %s)', async (isReview) => {
    const seated = await seatModel((body) => harvestReply(body));
    const { there, id } = await expectNoTrace(async (core, owner) => {
      const only = isReview ? owner.word : undefined;
      return (await harvestToEnd(core, { ...on(owner), ...seated, only })).id;
    });
    const rows = rowsOf(there.exports.session(id, 'csv').text);
    expect(rows[0]).toMatchObject({ symbol: 'Position 1', voice: 'stand-in', vote: 'HARVEST' });
    expect(rows).toContainEqual(expect.objectContaining({ seat: 'ESGAnalyst', kind: 'abstained', vote: '' }));
    expect(rows.at(-1)).toMatchObject({ kind: 'verdict', vote: 'HARVEST', tax_saved: '[private]' });
    expect(there.review.analyse(id).rounds[0].agreement.rate).toBe(1);
  });

  it('has no plan where it did not finish', async () => {
    const seated = await seatModel(() => FAULTS.noCredit());
    const { there, id } = await expectNoTrace(
      async (core, owner) => (await harvestToEnd(core, { ...on(owner), ...seated })).id,
    );
    expect(there.log.summary(id).plan).toMatch(/^No plan/);
    expect(there.exports.session(id, 'md').text).toContain('No plan: the debate did not finish');
  });

  it("is withheld in the same way when it came from another program's file", async () => {
    const { text: exported } = await expectNoTrace(async (core, { word, income }) => {
      const text = Buffer.from(AUDIT.base64, 'base64').toString();
      const audit = JSON.parse(text.replace(/alder|elsewhere|reason/gi, word));
      Object.assign(audit.rounds[0], { consensus_status: word, agreements: { [word]: income } });
      return core.harvestRecords.import(asFile('audit.json', JSON.stringify({ ...audit, income })));
    });
    expect(exported).toContain('My own seat on Position 1');
  });

  it('writes the order list and the audit file that were asked for, and no holding in the list of sessions', async () => {
    const cli = commandLine();
    const harvest = ['harvest', cli.write('list.json', JSON.stringify(THREE_LOSERS)), '--tax', 'flat:30'];
    const [orders, whole] = ['orders.csv', 'whole'].map((name) => join(cli.home, name));
    const fileIn = (folder: string) => readFileSync(join(folder, readdirSync(folder)[0]), 'utf8');
    await cli.run(...harvest, '--audit', whole, '--orders', orders);
    expect(fileIn(whole)).toMatch(/ALDER.*51750/s);
    expect(readFileSync(orders, 'utf8')).toContain('SELL,ALDER,100');
    expect((await cli.run('sessions', 'list', '--csv')).stdout).not.toMatch(/ALDER|51,750/);
    expect((await cli.run('sessions', 'list', '--csv', '--private')).stdout).toMatch(/ALDER.*51,750/);
  });
});

it('leaves out a field that has no rule, at any depth', async () => {
  const core = testCore();
  const { id } = await debateToEnd(core, { ...STOCK, format: 'war-room', devil: true });
  // The keys of these tables are seats, readings and the names of thresholds.
  const tables = ['seating', 'desks', 'baseRates', 'rules'];
  const grown = JSON.parse(jsonOf(core, id), (name, value) =>
    value?.constructor === Object && !tables.includes(name) ? { ...value, added: 'PANGOLIN' } : value,
  );
  expect(publicDocument(grown)).toEqual(publicDocument(documentOf(core, id)));
});

it('imports a file of version 1 whole, and withholds the holding among its notes', async () => {
  const [core, there] = [testCore(), testCore()];
  const session = await debateToEnd(core, { ...COIN, ...OWNERS[0] });
  const document = { ...documentOf(core, session.id), version: 1 };
  delete document.events[0].event.dossier.messages;
  document.events[0].event.dossier.notes.push('Your portfolio holds 7,319 of this asset.');
  importInto(there, document);
  expect(there.sessions.read(session.id)).toMatchObject({ terms: session.terms, verdict: session.verdict });
  expect(everyExport(there, session.id, true)).toContain('7,319');
  expect(everyExport(there, session.id)).not.toContain('7,319');
});

it('exports a rule debate that buys nothing as if nothing were held', async () => {
  const exported = async (held?: string) => {
    const core = testCore({ now: NOW });
    const falling = onGenerated('ACME', { drift: -0.003, count: 120 });
    const { id, verdict } = await debateToEnd(core, {
      ...falling,
      format: 'war-room',
      capital: '9000',
      held,
    });
    expect(verdict.proposed).not.toBe('BUY');
    return everyExport(core, id);
  };
  expect(await exported('700')).toBe(await exported());
});

it.each(['9000', undefined])(
  'exports a trim from the portfolio as if nothing were held (capital %s)',
  async (capital) => {
    const exported = async (...rows: string[]) => {
      const core = testCore({ now: NOW });
      core.settings.update({ taxProfile: profileFromFlag('us') });
      if (rows.length > 0) await core.portfolio.import([trades('a.csv', ...rows)]);
      const request = { ...STOCK, file: { ...STOCK.file, currency: 'USD' }, capital };
      const [{ dossier, terms }] = (await core.debates.prepare({ ...request, format: 'bull-bear' })).sessions;
      const sale = applyConstitution({ action: 'SELL', size: 20, winningPoints: [] }, dossier, terms);
      expect(sale.step).toBe(rows.length > 0 ? 'trim' : 'stay-out');
      const id = await storeVerdict(core, request, { ...sale, proposed: 'SELL' });
      return everyExport(core, id).split('\n');
    };
    expect(await exported('2015-01-06,BUY,ACME,173,100')).toEqual(await exported());
  },
);

it('exports a what-if on the price as if nothing were held', async () => {
  const exported = async (held?: string) => {
    const core = testCore({ now: NOW });
    const { id } = await debateToEnd(core, {
      ...onGenerated('ACME', { drift: -0.01 }),
      capital: '9000',
      held,
    });
    const { whatIfs } = core.followUps;
    const rerun = await untilEnded(core, whatIfs.start(await whatIfs.prepare({ id, move: -3 })));
    return everyExport(core, rerun.id).split('\n');
  };
  expect(await exported('700')).toEqual(await exported());
});
