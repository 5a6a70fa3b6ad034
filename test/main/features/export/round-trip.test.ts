import { describe, expect, it } from 'vitest';
import { foldStored } from '../../../../src/shared/debate/any-session';
import { paperStartSchema } from '../../../../src/shared/paper/api';
import { labelsOf } from '../../../../src/shared/debate/session-views';
import { debateToEnd, testCore } from '../../../support/test-core';
import { failing, withModel } from '../review/sessions';
import { COIN, MAKERS, documentOf, importInto, jsonOf } from './sessions';

const JOURNAL = { tags: ['실적', 'swing'], note: '관망했다.\n"Wait"', did: 'Bought half.' };

describe('export, then import', () => {
  it.each(Object.entries(MAKERS))('gives an equal %s session and document', async (name, make) => {
    const [here, there] = [testCore(), testCore({ now: '2031-01-01T00:00:00Z' })];
    const id = await make(here);
    here.library.journals.write(id, JOURNAL);
    if (name !== 'audit') await here.followUps.ask({ id, text: 'Why is that, on ALDER?' });
    const text = jsonOf(here, id);
    expect(text).not.toContain(here.host.home);

    // As PowerShell redirects it.
    const { session, result } = importInto(there, Buffer.from(`\ufeff${text}`, 'utf16le'));
    expect([session.id, result]).toEqual([id, 'added']);
    expect(labelsOf(session).map((label) => label.text)).toContain('Imported');
    expect(there.sessions.readAny(id)).toEqual(here.sessions.readAny(id));
    importInto(there, text);
    expect(jsonOf(there, id)).toBe(text);
    expect(there.exports.session(id, 'md', true).text.includes('Why is that')).toBe(name !== 'audit');
    expect(there.library.page({ text: '관망' }).items).toMatchObject([{ id }]);
    expect(there.exports.session(id, 'md').text).toContain('Imported and unchecked');
  });

  it("keeps a resumed debate's prompts, apart from spending and from the reply store", async () => {
    let script = failing('bear1');
    const { core, model, debate } = await withModel((turn) => script(turn));
    const { id } = await debate({ ...COIN, rounds: 1 });
    const failed = jsonOf(core, id);
    script = () => undefined;
    core.debates.resume({ id });
    await Array.fromAsync(core.running.watch(id));

    const there = testCore();
    importInto(there, jsonOf(core, id));
    expect(there.review.calls(id)).toEqual(core.review.calls(id));
    expect(new Set(there.review.calls(id).map(({ answered }) => answered))).toEqual(new Set([true, false]));
    expect(jsonOf(there, id)).toBe(jsonOf(core, id));
    expect(there.models.spending().rows).toEqual([]);
    const again = await debateToEnd(there, { ...COIN, ...model.seated, rounds: 1 });
    expect(again.usage.storedReplies).toBe(0);

    const [elsewhere, asked] = [testCore(), model.requests.length];
    importInto(elsewhere, failed);
    expect(() => elsewhere.debates.resume({ id })).toThrow(/was imported/);
    await elsewhere.followUps.ask({ id, text: 'Why?', seat: 'bull' });
    expect(model.requests).toHaveLength(asked);
    expect(importInto(core, failed).result).toBe('known');
  });

  it('stops a debate that the file says is running', async () => {
    const [here, there] = [testCore(), testCore()];
    const document = documentOf(here, await MAKERS['bull-bear'](here));
    document.events.length = 3;
    expect(
      foldStored(
        '',
        document.events.map(({ event }) => event),
      ).status,
    ).toBe('running');
    expect(importInto(there, document).session.status).toBe('stopped');
    expect(importInto(there, document).result).toBe('known');
    expect(there.sessions.stillRunning()).toEqual([]);
  });

  it('makes no copy, and loses no notes', async () => {
    const core = testCore();
    const id = await MAKERS['bull-bear'](core);
    core.library.journals.write(id, JOURNAL);
    const text = jsonOf(core, id);
    core.library.journals.write(id, { tags: ['mine'], note: 'Written since.', did: 'Bought half. Sold it.' });
    core.library.bin.put([id]);
    expect([importInto(core, text).result, importInto(core, text).result]).toEqual(['known', 'known']);
    expect(core.sessions.list().map(({ imported }) => imported)).toEqual([undefined]);
    expect(core.library.journals.read(id)).toEqual({
      tags: ['mine', 'swing', '실적'],
      note: `Written since.\n\n${JOURNAL.note}`,
      did: 'Bought half. Sold it.',
    });
  });

  it('gives another session under a known or erased id an id of its own', async () => {
    const [core, other] = [testCore(), testCore()];
    const id = await MAKERS['bull-bear'](core);
    const [own, impostor] = [jsonOf(core, id), { ...documentOf(other, await MAKERS.harvest(other)), id }];
    const { session, result } = importInto(core, impostor);
    expect(result).toBe('renamed');
    expect(importInto(core, impostor)).toEqual({ session, result: 'known' });
    expect(jsonOf(core, id)).toBe(own);

    core.library.bin.put([id]);
    core.library.bin.empty();
    expect(importInto(core, own).result).toBe('renamed');
  });

  it('keeps a call that claims to be live out of the record, the paper account and the charts', async () => {
    const [here, there] = [testCore(), testCore()];
    const { id } = await debateToEnd(here, COIN);
    const document = documentOf(here, id);
    Object.assign(document.events[0].event.dossier.origin, { kind: 'exchange', exchange: 'binance' });
    importInto(there, document);
    await there.record.catchUp({ offline: true });
    expect(there.record.view().calls).toEqual([]);
    expect((await there.record.about(id)).call).toEqual({ excluded: expect.stringMatching(/imported/) });
    expect(there.sessions.lastMarket(COIN.symbol)).toEqual({});
    expect(there.sessions.chart((await debateToEnd(there, COIN)).id).verdicts).toEqual([]);

    there.paper.startAccount(paperStartSchema.parse({ capital: '10000', currency: 'USD' }));
    await there.paper.setAutoFollow('all');
    const claimed = document.events.map((entry) => ({ ...entry, at: '2299-01-01T00:00:00.000Z' }));
    claimed[0].event.dossier.notes.push('Another session.');
    const later = importInto(there, { ...document, events: claimed }).session;
    expect(later.verdict?.action).toBe('BUY');
    await expect(there.paper.follow(later.id)).rejects.toThrow(/was imported/);
    expect(there.database.prepare('SELECT count(*) FROM paper_orders').pluck().get()).toBe(0);
  });
});
