import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { MIGRATIONS } from '../../../src/main/store/migrations';
import { RULES_PANEL, modelNames } from '../../../src/shared/debate/seats';
import { tempFolder } from '../../support/temp-folder';
import { testCore, untilEnded } from '../../support/test-core';
import { importInto, jsonOf } from '../features/export/sessions';
import { FROZEN_AT, readEverything } from './read-everything';

// Each file is a released format's database, as SQL or as bytes, on invented data, with what that release read from it.
const FOLDER = join(import.meta.dirname, 'released');

it('keeps a database of the current format', () => {
  expect(readdirSync(FOLDER)).toContain(`format-${MIGRATIONS.length}.json.gz`);
});

describe.each(readdirSync(FOLDER))('%s', (name) => {
  const { sql, database, ...read } = JSON.parse(gunzipSync(readFileSync(join(FOLDER, name))).toString());
  const { sessions } = read;
  function opened() {
    const home = tempFolder();
    const file = join(home, 'rostrum.db');
    if (sql) new Sqlite(file).exec(sql).close();
    else writeFileSync(file, Buffer.from(database, 'base64'));
    return testCore({ home, ...(database && { now: FROZEN_AT }) });
  }

  it('opens whole', () => {
    expect(readEverything(opened())).toMatchObject(read);
  });

  it('exports sessions that import again', () => {
    const [core, there] = [opened(), testCore()];
    for (const { id } of core.sessions.list()) {
      importInto(there, jsonOf(core, id));
      expect(jsonOf(there, id)).toBe(jsonOf(core, id));
    }
  });

  it('enters its verdicts in the track record', async () => {
    const { record } = opened();
    await record.catchUp();
    const verdicts = sessions.filter(
      ({ verdict, dossier, terms }) => verdict && dossier.origin.kind !== 'sample' && !terms.hypothetical,
    );
    expect(verdicts).not.toEqual([]);
    expect(record.view().calls).toHaveLength(verdicts.length);
  });

  const old = sessions.filter(({ verdict, terms }) => verdict && !terms.hypothetical && !terms.rules.preset);
  it.runIf(old.length > 0)(
    'reruns a debate from before the presets by the textbook, to the verdict that it had',
    async () => {
      const core = opened();
      for (const { id, verdict, terms } of old) {
        expect(core.sessions.read(id).verdict).not.toHaveProperty('odds');
        const { whatIfs } = core.followUps;
        const rerunId = whatIfs.start(await whatIfs.prepare({ id, panel: RULES_PANEL }));
        const rerun = await untilEnded(core, rerunId);
        expect(rerun.terms.rules.preset).toBe('textbook');
        if (modelNames(terms.seating).length > 0) continue;
        const { action, consensus, position, plan } = verdict;
        expect(rerun.verdict).toMatchObject({ action, consensus, position, plan });
      }
    },
  );

  it('resumes the debate that it left unfinished', async () => {
    const core = opened();
    const { id } = sessions.find(({ status }) => status === 'failed');
    core.debates.resume({ id, panel: RULES_PANEL });
    await Array.fromAsync(core.running.watch(id));
    expect(core.sessions.read(id).status).toBe('done');
  });
});
