import { describe, expect, it } from 'vitest';
import { EXPORT_FORMATS } from '../../../../src/shared/choices';
import { advised, aside, inWindow, say, textOf } from '../../../../src/shared/message';
import { messageIn } from '../../../../src/shared/old-sentences';
import { httpError } from '../../../support/model-server';
import { panelReply, roleOf, startPanel } from '../../../support/scripted-panel';
import { debateToEnd, testCore } from '../../../support/test-core';
import { STOCK, documentOf, importInto } from './sessions';

/** Every export of a session file, once another Rostrum has imported it. */
function exportsOf(document, withPrivate = false, formats: readonly string[] = EXPORT_FORMATS): string {
  const core = testCore();
  const { id } = importInto(core, document).session;
  return formats.map((to) => core.exports.session(id, to, withPrivate).text).join('\n');
}

/** A war room in which one seat's calls fail, at a server that has only an address for a name. */
async function warRoom(failing = 'chair') {
  const { seated } = await startPanel({
    reply: (body) => (roleOf(body)?.includes(failing) ? httpError(400, 'PANGOLIN') : panelReply(body)),
  });
  const core = testCore();
  return documentOf(core, (await debateToEnd(core, { ...STOCK, format: 'war-room', ...seated })).id);
}

describe('in other words', () => {
  it('advice is still left out of an export, and still reworded for the window', async () => {
    const document = await warRoom();
    const { dossier } = document.events[0].event;
    const gap = advised('Keine Kurse', aside('nimm --WALLAROO', { inWindow: 'nimm den Knopf' }));
    const note = say`Der Rechner${aside(' WALLAROO.lan')} schweigt.`;
    dossier.missing.push({ what: 'Kurse', why: textOf(gap) });
    dossier.notes.push(textOf(note));
    dossier.messages.push(gap, note);

    const text = exportsOf(document);
    expect(text).not.toContain('WALLAROO');
    expect(text).toContain('Keine Kurse.');
    expect(text).toContain('Der Rechner schweigt.');
    expect(inWindow(messageIn(dossier, textOf(gap)))).toBe('Keine Kurse; nimm den Knopf.');
  });

  it('a cause that only sounds like advice is given whole', async () => {
    const document = await warRoom();
    const why = 'Two funds merged; add their shares to compare them.';
    document.events[0].event.dossier.missing.push({ what: 'Float', why });
    expect(exportsOf(document, false, ['md'])).toContain(why);
  });

  it("a warning that quotes the chair's failure is still withheld", async () => {
    const document = await warRoom();
    const { report } = document.events.find(({ event }) => event.type === 'chaired').event;
    const { verdict } = document.events.find(({ event }) => event.type === 'verdict').event;
    verdict.warnings = [`Der Vorsitz schweigt: ${report.reason}`];
    expect(exportsOf(document, true)).toContain('PANGOLIN');
    expect(exportsOf(document)).not.toContain('PANGOLIN');
  });
});

it('reports on a session of an earlier release, whose messages have no parts, as on a new one', async () => {
  const document = await warRoom('risk');
  const old = JSON.parse(JSON.stringify(document), (name, value) =>
    name === 'parts' || name === 'messages' ? undefined : value,
  );
  expect(exportsOf(old)).toBe(exportsOf(document).replace('"messages":[],', ''));
  expect(exportsOf(old, true, ['md'])).toBe(exportsOf(document, true, ['md']));

  const [before, now] = [old, document].map(({ events }) => events[0].event.dossier);
  const shown = (dossier) => dossier.missing.map(({ why }) => inWindow(messageIn(dossier, why)));
  expect(shown(before)).toEqual(shown(now));
  expect(shown(before).join()).toContain('attach a headline file under Options');
});
