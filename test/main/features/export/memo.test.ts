import { describe, expect, it } from 'vitest';
import { EXPORT_FORMATS } from '../../../../src/shared/choices';
import { panelReply, roleOf, roundOf, startPanel } from '../../../support/scripted-panel';
import { debateToEnd, testCore, untilEnded } from '../../../support/test-core';
import { debatedOnDocuments } from '../../debate/memo/support';
import { STOCK, documentOf, importInto, jsonOf } from './sessions';

const QUESTION = 'Should I trim for the QUOKKA wedding?';
const HOLDER = { capital: '100000', held: '60000' };
const CHAIR = {
  answer: 'Keep it for the QUOKKA wedding.',
  caseAgainst: ['Gross margin is down to 41.5% [d1.8].'],
  proposal: [{ entry: 123.45, stop: 1, target: 999 }],
};

/** Without the user's own note. */
const publicOnly = (reading) => ({
  documents: reading.documents.slice(0, 1),
  excerpts: reading.excerpts.slice(0, 1),
  highlights: reading.highlights.slice(0, 2),
});

describe('a report', () => {
  it('gives the question, then the memo, then its numbered quotations, before the working', async () => {
    const { core, session } = await debatedOnDocuments({ question: QUESTION });
    const { text } = core.exports.session(session.id, 'md', true);
    const order = [
      QUESTION,
      session.verdict.memo.answer.text,
      '**The case against:**',
      'Gross margin fell to 41.5%. \\[3\\]',
      '\\[3\\] “Gross margin slipped to 41.5% on &lt;b&gt;freight&lt;/b&gt; costs.” _Acme release, page 2, Outlook, ',
      '## The market',
    ].map((part) => text.indexOf(part));
    expect(order).not.toContain(-1);
    expect(order).toEqual(order.toSorted((a, b) => a - b));
    expect(text).not.toMatch(/The chair's summary|\bd1\.\d/);
  });

  it('links each number to its quotation, and keeps the words as text', async () => {
    const { core, session } = await debatedOnDocuments();
    const { text } = core.exports.session(session.id, 'html', true);
    const numbers = (pattern: RegExp) => new Set([...text.matchAll(pattern)].map(([, number]) => number));
    expect(numbers(/href="#quotation-(\d+)"/g)).toEqual(numbers(/id="quotation-(\d+)"/g));
    expect(numbers(/id="quotation-(\d+)"/g).size).toBeGreaterThanOrEqual(4);
    expect(text).not.toContain('<b>freight');
  });

  it('shows the summary of a session that has no memo', async () => {
    const { core, session } = await debatedOnDocuments();
    const document = documentOf(core, session.id);
    delete document.events.at(-1).event.verdict.memo;
    const other = testCore();
    await importInto(other, { ...document, version: 2 });
    expect(other.exports.session(session.id, 'md', true).text).toContain("The chair's summary");
  });
});

describe('without the private parts', () => {
  const everyExport = ({ core, session }) =>
    EXPORT_FORMATS.map((format) => core.exports.session(session.id, format, false).text).join('\n');

  it("a rule memo keeps the filing, and loses the question, the position and the user's document", async () => {
    const debated = await debatedOnDocuments({ question: QUESTION, request: HOLDER });
    expect(debated.session.verdict.memo.notes.some(({ facts }) => facts.includes('held'))).toBe(true);
    const text = everyExport(debated);
    expect(text).not.toMatch(
      /QUOKKA|PANGOLIN|WALLAROO|OCELOT|tariffs|your question|Your position|THE END|no weight in the vote/,
    );
    expect(text).toContain('Acme expects sales of $910 million next quarter.');
    expect(text).toContain('A rail firm ordered anvils');
  });

  it('two questions give the same file', async () => {
    const [one, other] = await Promise.all(
      [QUESTION, 'Is the dividend safe?'].map(async (question) => {
        const { core, session } = await debatedOnDocuments({ question });
        return JSON.parse(core.exports.session(session.id, 'json', false).text).events.map(
          ({ event }) => event,
        );
      }),
    );
    expect(one).toEqual(other);
  });

  it.each([
    ['a question', { question: QUESTION, reading: publicOnly }],
    ["the user's document", {}],
  ])("a model's memo is withheld once it has read %s", async (_, scene) => {
    expect(everyExport(await debatedOnDocuments({ ...scene, chair: CHAIR }))).not.toMatch(
      /QUOKKA|is down to|123\.45/,
    );
  });

  it("a model's memo on public record is kept", async () => {
    const text = everyExport(await debatedOnDocuments({ reading: publicOnly, chair: CHAIR }));
    expect(text).toMatch(/is down to[^]*Refused by code/);
  });
});

it.each([true, false])('a session file round-trips (with the private parts: %s)', async (withPrivate) => {
  const { core, session } = await debatedOnDocuments({ question: QUESTION, chair: CHAIR });
  const { text } = core.exports.session(session.id, 'json', withPrivate);
  const other = testCore();
  await importInto(other, text);
  expect(JSON.parse(jsonOf(other, session.id))).toEqual(JSON.parse(text));
});

it('leaves a plain http link out of a session file, which could not be imported with it', async () => {
  const { core, session } = await debatedOnDocuments();
  core.database.prepare("UPDATE events SET json = replace(json, 'https://news', 'http://news')").run();
  const document = documentOf(core, session.id);
  expect(document.events[0].event.dossier.reading.documents[2].url).toBeNull();
  expect(await importInto(testCore(), document)).toMatchObject({ result: 'added' });
});

it('the library finds a session by its question, and by its memo', async () => {
  const { core, session } = await debatedOnDocuments({ question: 'What of the NUMBAT?', chair: CHAIR });
  for (const text of ['numbat', 'quokka']) {
    expect(core.library.page({ text }).items.map(({ id }) => id)).toEqual([session.id]);
  }
});

describe('a deep debate', () => {
  const exported = async (scene, withPrivate: boolean) => {
    const core = testCore();
    const { id } = await debateToEnd(core, { ...STOCK, depth: 'deep', ...scene });
    const json = core.exports.session(id, 'json', withPrivate).text;
    const other = testCore();
    await importInto(other, json);
    expect(JSON.parse(jsonOf(other, id))).toEqual(JSON.parse(json));
    return other.exports.session(id, 'md', true).text;
  };

  it('has its research in the report, through a session file', async () => {
    const model = await startPanel();
    const report = await exported(model.seated, false);
    expect(report).toMatch(
      /## The research[^]*Price researcher[^]*Looks at prices \w*\(\d+ figures\)[^]*Found:[^]*The last close is/,
    );
  });

  it('keeps what researchers looked up for a question out of the export of a what-if too', async () => {
    const calls = [{ tool: 'calculate', input: 'price.close*731942' }];
    const model = await startPanel({
      reply: (body) =>
        roleOf(body) === 'researcher' && roundOf(body) === 1
          ? JSON.stringify({ calls, findings: [] })
          : panelReply(body),
    });
    const core = testCore();
    const { id } = await debateToEnd(core, {
      ...STOCK,
      ...model.seated,
      depth: 'deep',
      rounds: 1,
      question: QUESTION,
    });
    const { whatIfs } = core.followUps;
    const whatIf = await untilEnded(core, whatIfs.start(await whatIfs.prepare({ id, move: -5 })));
    const exported = (withPrivate: boolean) => core.exports.session(whatIf.id, 'json', withPrivate).text;
    expect(exported(true)).toMatch(/731,?942/);
    expect(exported(false)).not.toMatch(/731,?942|lookedUp/);
    expect(await importInto(testCore(), exported(false))).toMatchObject({ result: 'added' });
  });

  it('keeps what researchers asked to itself when there is a question, and still gives the rule memo', async () => {
    const report = await exported({ question: QUESTION }, false);
    expect(report).not.toMatch(/QUOKKA|Looks at prices/);
    expect(report).toContain('The case for');
  });
});
