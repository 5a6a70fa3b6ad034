import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { EXPORT_FORMATS } from '../../../../src/shared/choices';
import { debateParts, endingOutput } from '../../../../src/main/hosts/cli/harvest/output';
import { linesOf } from '../../../../src/main/hosts/cli/render';
import { sessionOutput } from '../../../../src/main/hosts/cli/debate/output';
import { systemTerminal } from '../../../../src/main/hosts/cli/terminal';
import { isOnOneAsset } from '../../../../src/shared/debate/any-session';
import { RostrumError } from '../../../../src/shared/errors';
import { testCore } from '../../../support/test-core';
import { MAKERS, documentOf, importInto, jsonOf, renumbered } from './sessions';

const eventOf = (document, type: string) => document.events.find(({ event }) => event.type === type).event;
const nested = (depth: number) => `${'['.repeat(depth)}${']'.repeat(depth)}`;
const seatAt = (baseUrl: string) => (document) => {
  eventOf(document, 'started').terms.seating.bull = { provider: 'custom', model: 'm', baseUrl };
};

/** Each edits the document, or returns the text to import in its place. */
const DAMAGE: [RegExp, (document, harvest) => unknown][] = [
  [/not valid JSON, or is cut off/, (document) => JSON.stringify(document).slice(0, -9)],
  [/nested more than 32/, () => nested(100_000)],
  [/__proto__/, (document) => JSON.stringify(document).replace('{', '{"__proto__":{"polluted":1},')],
  [/version 4, from a newer Rostrum/, (document) => void (document.version = 4)],
  [/an id is 12/, (document) => void (document.id = '../../x')],
  [/limit is 10,000 entries/, (document) => void (document.calls = Array(10_001).fill(0))],
  [/longer than 1,000,000/, (document) => void (document.journal.note = 'x'.repeat(1_000_001))],
  [/event 2 is missing or out of order/, (document) => void document.events.splice(2, 1)],
  [
    /do not begin with the start/,
    (document) => void (document.events = renumbered(document.events.toReversed())),
  ],
  [
    /\(statement\) is out of order/,
    (document) => void (document.events = renumbered([...document.events, document.events[2]])),
  ],
  [
    /speaks twice/,
    (document) => void (document.events = renumbered(document.events.toSpliced(2, 0, document.events[2]))),
  ],
  [/of another format/, (document, harvest) => void (document.events[2].event = eventOf(harvest, 'votes'))],
  [/of another format/, (document) => void (eventOf(document, 'started').terms.format = 'war-room')],
  [/round is not valid.*1 to 30/, (document) => void (eventOf(document, 'statement').round = 1e9)],
  [/\(statement\) is out of order/, (document) => void (eventOf(document, 'statement').round = 3)],
  [/name is reserved/, (document) => void (eventOf(document, 'statement').statement.agent = 'constructor')],
  [/marks do not fit/, (document) => void (eventOf(document, 'statement').statement.points[0].text = '')],
  [/link that is not https/, (document) => void (document.url = 'http://127.0.0.1/')],
  [/address is http or https/, seatAt('javascript:alert(1)')],
  [/address is http or https/, seatAt('file:///notes.txt')],
  [/candles are out of order/, (document) => void document.candles.reverse()],
  [/after its as-of time/, (document) => void (document.candles.at(-1).closedAt += 1e10)],
];

function pathsIn(value: unknown, path: string[] = []): string[][] {
  if (typeof value !== 'object' || value === null) return [path];
  const entries = Object.entries(value).slice(
    0,
    Array.isArray(value) && path.length > 0 && path[0] !== 'events' ? 2 : 40,
  );
  return [
    ...(path.length > 0 ? [path] : []),
    ...entries.flatMap(([key, entry]) => pathsIn(entry, [...path, key])),
  ];
}

const NUMBERS = [0, -1, 0.5, 7, 1e9, -1e12, 1e21, 1e300, 5e-324];
const TEXTS = [
  '',
  'toString',
  '__proto__',
  '<script>',
  '0',
  '-1',
  'bear',
  'KEEP',
  '0000-01-01T00:00:00Z',
  '9'.repeat(400),
];

/** A value of the same type, since the schemas refuse any other at once. */
function mutate(document, path: string[], choice: number): void {
  const [parent, key] = [path.slice(0, -1).reduce((node, step) => node[step], document), path.at(-1)!];
  const old = parent[key];
  const options =
    typeof old === 'number'
      ? NUMBERS
      : typeof old === 'string'
        ? TEXTS
        : Array.isArray(old)
          ? [[], [...old, ...old], old.toReversed(), old.slice(1)]
          : [null, undefined, {}, !old];
  parent[key] = options[choice % options.length];
}

describe('a hostile or broken file', () => {
  it('is refused whole, with the reason', async () => {
    const [here, there] = [testCore(), testCore()];
    const [text, harvest] = [
      jsonOf(here, await MAKERS['bull-bear'](here)),
      documentOf(here, await MAKERS.harvest(here)),
    ];
    for (const [reason, damage] of DAMAGE) {
      const document = JSON.parse(text);
      expect.soft(() => importInto(there, damage(document, harvest) ?? document)).toThrow(reason);
    }
    expect(there.database.prepare('SELECT count(*) FROM events').pluck().get()).toBe(0);
  });

  it.each(Object.entries(MAKERS))('is refused, or opens everywhere: %s', async (_name, make) => {
    const core = testCore();
    const own = await make(core);
    const text = jsonOf(core, own);
    const paths = pathsIn(JSON.parse(text)).filter((path) => !path.includes('rules'));
    // By kind of field, so that a rare one is hit as often as a fact's label.
    const kinds = [
      ...Map.groupBy(paths, (path) => path.filter((step) => !/^\d+$/.test(step)).join()).values(),
    ];
    const [terminal, results] = [systemTerminal(), new Set<string>()];

    async function openEverywhere(id: string) {
      const session = core.sessions.readAny(id);
      for (const to of EXPORT_FORMATS)
        for (const withPrivate of [false, true]) core.exports.session(id, to, withPrivate);
      core.library.page({ text: 'the' });
      core.review.compare(own, id);
      expect(importInto(core, jsonOf(core, id)).result).toBe('known');
      if (session.format !== 'imported') core.followUps.view(id);
      if (isOnOneAsset(session)) {
        linesOf(sessionOutput(session, core.sessions.stability(id)), terminal);
        core.review.chart(id);
        await core.review.aftermath(id);
      } else if (session.format === 'harvest') {
        linesOf(debateParts(session), terminal);
        if (!session.outcome) return;
        const [records, choice] = [core.harvestRecords, { weights: { RiskManager: 3 } }];
        const chosen = { ...choice, ...records.scenario(id, choice), ...records.status(id, choice) };
        linesOf(endingOutput(session, chosen), terminal);
        core.harvestRecords.export(id, 'orders');
      }
    }

    await fc.assert(
      fc.asyncProperty(fc.noBias(fc.tuple(fc.nat(), fc.nat(), fc.nat())), async ([kind, which, choice]) => {
        const [document, places] = [JSON.parse(text), kinds[kind % kinds.length]];
        document.id = kind.toString(16).padStart(12, '0');
        mutate(document, places[which % places.length], choice);
        let id: string;
        try {
          id = importInto(core, document).session.id;
        } catch (error) {
          if (!(error instanceof RostrumError) || error.kind !== 'bad-input') throw error;
          return void results.add('refused');
        }
        results.add('opened');
        await openEverywhere(id);
      }),
      { seed: 8, numRuns: 20, endOnFailure: true },
    );
    expect(results.size).toBe(2);
  });
});
