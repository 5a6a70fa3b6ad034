import { badInput } from '../../../../shared/errors';
import type { GivenFile } from '../../../../shared/portfolio/imports';
import type { RowForm } from '../../../../shared/portfolio/row-fields';
import { profileFromFlag, withSavedFigures, type TaxProfile } from '../../../../shared/portfolio/tax-profile';
import type { PortfolioView } from '../../../../shared/portfolio/views';
import type { Core } from '../../../app/core';
import { userFile } from '../../../sources/files/user-file';
import { answering, type Answer } from '../answer';
import type { Flags } from '../flags';
import type { Handler, Invocation } from '../invocation';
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
  year?: string;
  csv?: string;
}

export type PortfolioInvocation = Invocation<PortfolioFlags>;

/** A command that tells of its slow steps on stderr. */
export function portfolioCommand(
  work: (core: Core, invocation: PortfolioInvocation) => Promise<Answer> | Answer,
): Handler {
  return answering<PortfolioFlags>((core, invocation) => {
    core.portfolio.onProgress = (doing) => invocation.terminal.progress(`${doing}…`);
    return work(core, invocation);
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
