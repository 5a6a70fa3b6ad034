import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, it } from 'vitest';
import { checkerOf } from '../src/main/debate/harvest/seats/seat';
import { verdictFacts } from '../src/main/debate/memo/verdict-facts';
import { createChecker, type Checker, type Claim } from '../src/main/dossier/check/check-text';
import { foldEvents } from '../src/shared/debate/session';
import { seededRandom } from '../test/support/generated-candles';
import { scoreFigures, type Score } from './figure-scores';
import { report } from './report';

/** Rostrum's data folders, parted as in PATH. */
const HOMES = process.env.ROSTRUM_CHECKED_HOMES?.split(delimiter).filter(Boolean) ?? [];
const FINDINGS_FILE = process.env.ROSTRUM_CHECKED_FILE ?? join(tmpdir(), 'rostrum-figure-check.txt');

/** The fields of a reply that a debate checks. */
const CHECKED = new Set([
  'thesis',
  'text',
  'reason',
  'confidenceReason',
  'wrongIf',
  'points',
  'reply',
  'summary',
  'answer',
  'findings',
  'guidance',
]);

type Said = Claim & { symbol?: string };

function claimsIn(part: any, key: string, outer: Omit<Said, 'text'>): Said[] {
  const around = { ...outer, hypothetical: outer.hypothetical || key === 'wrongIf' };
  if (typeof part === 'string') return CHECKED.has(key) ? [{ ...around, text: part }] : [];
  if (Array.isArray(part)) return part.flatMap((item) => claimsIn(item, key, around));
  if (typeof part !== 'object' || part === null) return [];
  const own = {
    ...around,
    facts: Array.isArray(part.facts) ? part.facts : [],
    symbol: part.symbol ?? outer.symbol,
  };
  if (typeof part.claim === 'string')
    return [{ ...own, text: `${part.claim.replace(/[^.!?]$/, '$&.')} ${part.why ?? ''}` }];
  return Object.entries(part).flatMap(([name, inner]) => claimsIn(inner, name, own));
}

/** The checker for each claim of a reply. A debate's is on its last dossier, with all that its researchers read. */
function checkersOf(id: string, events: any[]): (reply: any, claim: Said) => Checker | undefined {
  const { dossiers } = events[0];
  if (dossiers) {
    return (_, { symbol }) => {
      const dossier = dossiers.length === 1 ? dossiers[0] : dossiers.find((one) => one.symbol === symbol);
      return dossier && checkerOf(dossier);
    };
  }
  const session = foldEvents(id, events);
  const { dossier, verdict } = session;
  const ofMemo = verdict ? createChecker(dossier, { facts: verdictFacts(session, verdict) }) : undefined;
  return (reply) => ('caseFor' in reply ? ofMemo : createChecker(dossier));
}

function scoresIn(home: string, random: () => number): Score[] {
  const database = new Database(join(home, 'rostrum.db'), { readonly: true });
  const column = (query: string, ...values: string[]) =>
    database
      .prepare(query)
      .pluck()
      .all(...values) as string[];
  const scores = column(
    'SELECT DISTINCT session_id FROM model_replies JOIN events USING (session_id)',
  ).flatMap((id) => {
    const events = column('SELECT json FROM events WHERE session_id = ? ORDER BY seq', id).map((json) =>
      JSON.parse(json),
    );
    const checkerFor = checkersOf(id, events);
    return column(
      'SELECT reply FROM model_replies WHERE session_id = ? AND problem IS NULL AND NOT reused ORDER BY id',
      id,
    )
      .map((reply) => JSON.parse(reply.slice(reply.indexOf('{'), reply.lastIndexOf('}') + 1)))
      .flatMap((reply) =>
        claimsIn(reply, '', {}).flatMap((claim) => {
          const check = checkerFor(reply, claim);
          return check ? scoreFigures(check, claim, random) : [];
        }),
      );
  });
  database.close();
  return scores;
}

// Every figure is taken for true. The file lists the rest, so that a reader can tell the check's mistakes from the model's.
it.skipIf(HOMES.length === 0)("checks the figures of models' stored replies", () => {
  const random = seededRandom(1);
  const scores = HOMES.flatMap((home) => scoresIn(home, random));
  const count = (...results: Score['result'][]) =>
    scores.filter(({ result }) => results.includes(result)).length;
  const figures = count('verified', 'unsupported', 'contradicted');
  expect(figures).toBeGreaterThan(0);

  const listed = (['contradicted', 'slipped', 'unsupported', 'no claim'] as const).flatMap((wanted) =>
    scores
      .filter(({ result }) => result === wanted)
      .map(({ result, figure, text, sources }) => [`${result}: ${figure}`, text, ...sources].join('\n    ')),
  );
  writeFileSync(FINDINGS_FILE, `${listed.join('\n')}\n`);
  report(`The figure check on model-written replies (listed in ${FINDINGS_FILE})`, [
    { what: 'figures that claim something', value: figures },
    { what: 'verified (%)', value: (100 * count('verified')) / figures, atLeast: 90 },
    { what: 'unsupported (%)', value: (100 * count('unsupported')) / figures },
    { what: 'wrong (%)', value: (100 * count('contradicted')) / figures, atMost: 0.5 },
    { what: 'passed over as no claim', value: count('no claim') },
    { what: 'verified figures that were falsified by 5% to 50%', value: count('caught', 'slipped') },
    {
      what: 'of those, marked (%)',
      value: (100 * count('caught')) / count('caught', 'slipped'),
      atLeast: 98,
    },
  ]);
});
