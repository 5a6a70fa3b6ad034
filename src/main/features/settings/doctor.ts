import type { Checkup } from '../../../shared/checkup';
import type { Panel } from '../../../shared/debate/seats';
import { messageOf } from '../../../shared/errors';
import { listed } from '../../../shared/figures';
import { aside, say, textOf, type Message } from '../../../shared/message';
import type { ModelChoice } from '../../../shared/models';
import { RULE_VOICE, panelModels } from '../../../shared/roles/model-name';
import type { Role } from '../../../shared/roles/role';
import { PROBES } from '../../sources/probes';
import type { Probe, Services } from '../../sources/services';
import { SourceFailure } from '../../sources/web/failure';
import { copiesFolder } from '../../store/backup/copies';
import { runBackupJob } from '../backup/jobs';
import type { Engine } from '../engine';

type Wording = (message: Message) => string;

const GENERAL_ADVICE =
  'Check your connection and try again later. Debates go on without it, and list what is missing.';

async function trySource({ name, purpose, run }: Probe, services: Services, word: Wording): Promise<Checkup> {
  if (services.web.offline) {
    return { name, purpose, status: 'off', detail: 'Not tried, as Rostrum is offline.', mend: null };
  }
  try {
    const found = await run(services);
    return { name, purpose, ...found, mend: 'mend' in found ? word(found.mend) : null };
  } catch (error) {
    const detail = error instanceof SourceFailure ? `${name} ${error.message}.` : messageOf(error);
    return { name, purpose, status: 'fails', detail, mend: GENERAL_ADVICE };
  }
}

/** A model's failure message already says what to do. */
async function tryModel(choice: ModelChoice, roles: readonly Role[], { models }: Engine): Promise<Checkup> {
  const { ok, message } = await models.test(choice);
  const users = roles.filter(({ model }) => model === choice.model).map(({ name }) => name);
  const unpriced = ok && !models.price(choice) ? ' Its price is unknown, so the token caps hold it.' : '';
  return {
    name: choice.model,
    purpose: users.length > 0 ? `Model of ${listed(users)}` : 'Model',
    status: ok ? 'works' : 'fails',
    detail: message + unpriced,
    mend: null,
  };
}

/** A role's model runs at the main model's address, so without one it is never called. */
function idleRoleModels(roles: readonly Role[], tried: readonly ModelChoice[]): Checkup[] {
  const detail =
    'Not tried, as the role speaks with it only beside a main model, and when its seat has no other voice.';
  return roles.flatMap(({ name, model }) =>
    model && model !== RULE_VOICE && !tried.some((choice) => choice.model === model)
      ? [{ name: model, purpose: `Model of ${name}`, status: 'off' as const, detail, mend: null }]
      : [],
  );
}

async function tryDataFolder({ host }: Engine, word: Wording): Promise<Checkup> {
  const about = { name: 'Data folder', purpose: 'Sessions, settings and the cache' };
  const finding = await runBackupJob('findDamage', host.home);
  if (!finding) return { ...about, status: 'works', detail: host.home, mend: null };
  const byCommand = aside(', or run "rostrum restore FILE"', { inWindow: '' });
  const mend = say`Restore an automatic copy or a backup in Settings, under Backup${byCommand}. The copies are in ${copiesFolder(host.home)}.`;
  return { ...about, status: 'fails', detail: `The database is damaged: ${finding}`, mend: word(mend) };
}

/** Tries every source, and each model of the panel or of a role with one tiny call, side by side. */
export async function runDoctor(engine: Engine, panel: Panel, word: Wording = textOf): Promise<Checkup[]> {
  const { roles } = engine.settings.get().agents;
  const choices = panelModels(panel, roles);
  const services = engine.services();
  const tried = await Promise.all([
    tryDataFolder(engine, word),
    ...PROBES.map((probe) => trySource(probe, services, word)),
    ...choices.map((choice) => tryModel(choice, roles, engine)),
  ]);
  return [...tried, ...idleRoleModels(roles, choices)];
}
