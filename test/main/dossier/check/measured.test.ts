import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { deskDossier } from './measure/desk-dossiers';
import { generatedDossier } from './measure/dossiers';
import { CITING, measure, percentFailed, report, unfilled } from './measure/measure';
import { readTemplates } from './measure/template';
import { wideDossier } from './measure/wide-dossier';

const read = (path) => readTemplates(new URL(path, import.meta.url));
const files = readdirSync(new URL('templates/', import.meta.url));
const templatesOf = (names) => names.flatMap((name) => read(`templates/${name}`));

/** A file of templates to measure in place of the project's own. */
const NAMED = process.env.ROSTRUM_CHECK_LIST;

/** One dossier of a kind keeps `npm test` quick. The documented figures come from 8. */
const DOSSIERS = Number(process.env.ROSTRUM_CHECK_DOSSIERS ?? (NAMED ? 8 : 1));
const isFull = DOSSIERS > 1;
const seeds = Array.from({ length: DOSSIERS }, (_, index) => index + 1);

function measured(name, templates, dossiers, citing?) {
  const rates = measure(templates, dossiers, citing);
  console.info(`${templates.length} templates, ${name}\n${report(rates)}`);
  expect(isFull ? unfilled(templates, dossiers) : []).toEqual([]);
  return rates;
}

/** The rates that are above their limit in percent, each with some of its failures. */
const excesses = (rates, most: Record<string, number>) =>
  Object.keys(most)
    .filter((what) => percentFailed(rates[what]) > most[what])
    .map((what) => [what, ...rates[what].failures.slice(0, 10).map(({ text }) => text)]);

describe.skipIf(NAMED)('the figure check on its development templates', { timeout: 600_000 }, () => {
  const most = {
    'true, but marked': 2,
    'true, but called wrong': 0.5,
    'scaled, but not marked': 2,
    'scaled, but verified': 2,
    // Another fact's value is left unmarked, unless a name stands right beside it.
    'swapped, but not marked': 11,
    'swapped, but verified': 2,
    'flipped, but not marked': 2,
    'flipped, but verified': 2,
    'wrong fact shown': 2,
  };

  it('meets the target on dossiers of a hundred facts', () => {
    const rates = measured('wide dossiers', templatesOf(files), seeds.map(wideDossier));
    expect(excesses(rates, most)).toEqual([]);
    expect(rates['true, but marked'].of).toBeGreaterThanOrEqual(200);
    expect(rates['scaled, but not marked'].of).toBeGreaterThanOrEqual(200);
  });

  it.runIf(isFull)('meets it on ordinary dossiers', () => {
    const templates = templatesOf(files.filter((file) => !file.startsWith('wide')));
    const rates = measured('ordinary dossiers', templates, seeds.map(generatedDossier));
    expect(excesses(rates, most)).toEqual([]);
  });
});

let ofBothFormats;

async function measuredAsDebate(name, templates) {
  ofBothFormats ??= [...seeds.map(generatedDossier), ...(await Array.fromAsync(seeds, deskDossier))];
  return measured(name, templates, ofBothFormats, CITING.mostly);
}

describe.skipIf(NAMED)('the figure check on points and summaries', { timeout: 600_000 }, () => {
  // These sentences have no inline citations. A true one may go unsupported, so that a false one is not verified.
  const usual = { 'true, but marked': 8, 'true, but called wrong': 0.5, 'scaled, but not marked': 3 };
  const hard = { 'true, but marked': 28, 'true, but called wrong': 0.5, 'scaled, but not marked': 5 };
  const lists = [['first.txt', usual], ['second.txt', usual], ...(isFull ? [['paraphrases.txt', hard]] : [])];

  it.each(lists)('holds its score on %s', async (file, most) => {
    expect(excesses(await measuredAsDebate(file, read(`debates/${file}`)), most)).toEqual([]);
  });
});

it.runIf(NAMED)('measures the list in ROSTRUM_CHECK_LIST', { timeout: 600_000 }, async () => {
  const rates = await measuredAsDebate(NAMED, readTemplates(NAMED));
  expect(rates['true, but marked'].of).toBeGreaterThan(0);
});
