import type { z } from 'zod';
import { debateRequestSchema, type CallOptions, type DebateRequest } from '../../../shared/debate/request';
import { profileFromFlag, withSavedFigures } from '../../../shared/portfolio/tax-profile';
import { RULES_PANEL, type Panel } from '../../../shared/debate/seats';
import { badInput } from '../../../shared/errors';
import { PROVIDER_IDS, type ModelChoice } from '../../../shared/models';
import { describeFileReport } from '../../../shared/record/call-wording';
import type { Library } from '../../../shared/roles/library';
import type { Roster } from '../../../shared/roles/role';
import type { Core } from '../../app/core';
import { resolveChoice } from '../../models';
import { readRolesFile, rosterIn } from '../../sources/files/roles-file';
import { bytesOf, userFile } from '../../sources/files/user-file';
import type { Flags, ModelFlags } from './flags';
import type { Invocation } from './invocation';

/** The flags whose names differ from their request fields. */
const FLAG_OF_FIELD: Record<string, string> = {
  budgetUsd: '--budget',
  horizonDays: '--horizon',
  assets: 'The list of assets',
  roster: '--panel',
  symbol: 'The symbol',
  query: 'The search',
};

/** For a schema whose messages say what is wrong by themselves. */
export function valid<Value>(schema: z.ZodType<Value>, given: unknown): Value {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  throw badInput(`${result.error.issues[0]?.message}.`);
}

/** A refusal names the flag that the bad field came from. */
export function validated<Request>(schema: z.ZodType<Request>, request: unknown): Request {
  const result = schema.safeParse(request);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = String(issue?.path.at(-1));
  const flag = `--${field.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  throw badInput(`${FLAG_OF_FIELD[field] ?? flag} is not valid. ${issue?.message}.`);
}

/** Undefined when the flags name no voice at all. */
export function panelOf(
  { model, provider, baseUrl, seat = [], savedModels }: ModelFlags,
  core: Core,
): Panel | undefined {
  if (savedModels) return core.settings.get().panel;
  if (model === undefined && seat.length === 0) {
    if (provider === undefined && baseUrl === undefined) return undefined;
    throw badInput('An address or a provider needs a model; name one with --model.');
  }
  const voice = (name: string, ownProvider?: string): ModelChoice | null =>
    name === 'rules'
      ? null
      : resolveChoice(
          ownProvider && ownProvider !== provider
            ? { model: name, provider: ownProvider }
            : { model: name, provider, baseUrl },
          core.host.env,
        );
  const seats = seat.map((entry) => {
    const [, name, ownProvider, ownModel] =
      new RegExp(`^([^=]+)=(?:(${PROVIDER_IDS.join('|')}):)?(.+)$`).exec(entry) ?? [];
    if (!name || !ownModel)
      throw badInput(`--seat ${entry} names no model; write it like --seat bear=groq:MODEL.`);
    return [name, voice(ownModel, ownProvider)] as const;
  });
  return { model: voice(model ?? 'rules'), seats: Object.fromEntries(seats) };
}

/** A script must never start spending because someone chose a model in the app, so rule agents are the default. */
export const panelOrRules = (flags: ModelFlags, core: Core): Panel => panelOf(flags, core) ?? RULES_PANEL;

export async function debateRequest(symbol: string, flags: Flags, core: Core): Promise<DebateRequest> {
  return validated(debateRequestSchema, {
    ...flags,
    symbol,
    file:
      flags.prices === undefined
        ? undefined
        : { ...(await userFile(flags.prices, flags)), currency: flags.currency },
    news: flags.news === undefined ? undefined : await userFile(flags.news, flags),
    roster: await rosterOfFlag(flags.panel),
    horizonDays: flags.horizon,
    taxProfile:
      flags.tax === undefined ? undefined : withSavedFigures(profileFromFlag(flags.tax), core.settings.get()),
    budgetUsd: flags.budget,
    panel: panelOrRules(flags, core),
  });
}

/** The limits that a command may put on the calls of a debate that is stored already. */
export function limitsOf({ budget, tokenCap, concurrency }: ModelFlags): CallOptions {
  return { budgetUsd: budget, tokenCap, concurrency };
}

export async function rolesAt(path: string): Promise<Library> {
  const file = await userFile(path, {});
  return readRolesFile(file.name, bytesOf(file));
}

/** A saved panel's name has no dot and no slash, so anything with one is a file. */
async function rosterOfFlag(panel: string | undefined): Promise<string | Roster | undefined> {
  return panel !== undefined && /[./\\]/.test(panel) ? rosterIn(panel, await rolesAt(panel)) : panel;
}

/** Stores the price file of `--prices`, for the record and the paper account. */
export async function addOfferedPrices({ record }: Core, { flags, terminal }: Invocation): Promise<void> {
  if (flags.prices !== undefined) {
    const report = await record.addPrices(
      await userFile(flags.prices, flags),
      flags.symbol?.trim() || undefined,
    );
    terminal.progress(describeFileReport(report));
  } else if (flags.symbol !== undefined) {
    throw badInput('--symbol says what a price file holds; give the file with --prices.');
  }
}
