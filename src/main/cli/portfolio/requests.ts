import { badInput } from '../../../shared/errors';
import type { GivenFile } from '../../../shared/portfolio/imports';
import type { RowForm } from '../../../shared/portfolio/row-fields';
import { profileFromFlag, withSavedFigures, type TaxProfile } from '../../../shared/portfolio/tax-profile';
import type { PortfolioView } from '../../../shared/portfolio/views';
import type { Core } from '../../app/core';
import type { Flags } from '../flags';
import type { Invocation } from '../invocation';
import { userFile } from '../../sources/files/user-file';
import { withCore } from '../with-core';
import { mappingOf, type MappingFlags } from './mapping';

export interface PortfolioFlags extends Partial<RowForm>, MappingFlags {
  tax?: string;
  preview?: boolean;
  lots?: boolean;
  page?: number;
  kind?: 'taxable' | 'sheltered';
  separate?: boolean;
  owner?: string;
  sameAs?: string;
}

export type PortfolioInvocation = Invocation & { flags: PortfolioFlags };

export interface Answer {
  json: unknown;
  lines: string[];
}

/** Runs a portfolio command, and prints its answer in the form that was asked for. */
export function answering(
  { flags, terminal }: Invocation,
  work: (core: Core) => Promise<Answer> | Answer,
): Promise<number> {
  return withCore(flags, async (core) => {
    core.portfolio.onProgress = (doing) => terminal.progress(`${doing}…`);
    const { json, lines } = await work(core);
    if (flags.json) terminal.json(json);
    else terminal.print(lines.join('\n'));
    return 0;
  });
}

/** The saved profile, or that of the country which the flag names. */
export function profileOf({ tax }: PortfolioFlags, { settings }: Core): TaxProfile | null {
  return tax === undefined
    ? settings.get().taxProfile
    : withSavedFigures(profileFromFlag(tax), settings.get());
}

export function cachedView(
  invocation: PortfolioInvocation,
  core: Core,
  buyingOn?: string,
): Promise<PortfolioView> {
  return core.portfolio.view({ live: false, profile: profileOf(invocation.flags, core), buyingOn });
}

export function idOf(text: string, what: string): number {
  if (!/^[1-9]\d{0,11}$/.test(text)) throw badInput(`"${text}" is not the number of ${what}.`);
  return Number(text);
}

export async function givenFile(path: string, flags: Flags & PortfolioFlags): Promise<GivenFile> {
  return {
    ...(await userFile(path, flags)),
    mapping: mappingOf(flags),
    account: flags.account?.trim() || undefined,
    kind: flags.kind,
    separate: flags.separate,
  };
}
