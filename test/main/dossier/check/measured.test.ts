import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { generatedDossier } from './measure/dossiers';
import { measure, percentFailed, report } from './measure/measure';
import { readTemplates } from './measure/template';
import { wideDossier } from './measure/wide-dossier';

const folder = new URL('templates/', import.meta.url);
const templatesOf = (files) => files.flatMap((file) => readTemplates(new URL(file, folder)));
const files = readdirSync(folder);
const seeds = Array.from(
  { length: Number(process.env.ROSTRUM_CHECK_DOSSIERS ?? 4) },
  (_, index) => index + 1,
);

/** In percent; 2 for any other rate. A swapped value in a sentence with no clear name is left unmarked. */
const MOST = { 'swapped, but not marked': 4 };

describe.each([
  ['ordinary dossiers', templatesOf(files.filter((file) => !file.startsWith('wide'))), generatedDossier],
  ['dossiers of a hundred facts', templatesOf(files), wideDossier],
])('the figure check on %s', (name, templates, dossierFor) => {
  it('marks false sentences, spares true ones and seldom vouches for a lie', () => {
    const rates = measure(templates, seeds.map(dossierFor));
    console.info(`${templates.length} templates on ${name}\n${report(rates)}`);

    expect(Object.keys(rates)).toHaveLength(8);
    for (const [what, rate] of Object.entries(rates)) {
      const examples = rate.failures.slice(0, 10).map(({ text }) => text);
      const most = MOST[what] ?? 2;
      expect.soft(percentFailed(rate), [what, ...examples].join('\n')).toBeLessThanOrEqual(most);
    }
  }, 600_000);
});
