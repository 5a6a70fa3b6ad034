import { z } from 'zod';
import type { Panel } from '../../../../shared/debate/seats';
import { badInput } from '../../../../shared/errors';
import type { HarvestTerms } from '../../../../shared/harvest/events';
import type { OrderChoice } from '../../../../shared/harvest/orders';
import { weightsSchema, type Weights } from '../../../../shared/harvest/outcome';
import { GAIN_TERMS, withCarriedLoss, withGain } from '../../../../shared/harvest/profile-figures';
import { harvestRequestSchema, type HarvestRequest } from '../../../../shared/harvest/request';
import { OPTIONAL_SEATS } from '../../../../shared/harvest/seats';
import { amountSchema, signedAmountSchema } from '../../../../shared/portfolio/ledger';
import { profileFromFlag, withSavedFigures, type TaxProfile } from '../../../../shared/portfolio/tax-profile';
import type { Settings } from '../../../../shared/settings/settings';
import type { Core } from '../../../app/core';
import { bySeat, harvestSeats } from '../../../debate/harvest/seating';
import type { Flags } from '../flags';
import { givenFile } from '../portfolio/requests';
import { panelOrRules, validated } from '../requests';

const itemsOf = (list = ''): string[] => list.split(',').flatMap((item) => item.trim() || []);

function chosenProfile(tax: string | undefined, settings: Settings): TaxProfile {
  if (tax !== undefined) return withSavedFigures(profileFromFlag(tax), settings);
  if (settings.taxProfile) return settings.taxProfile;
  throw badInput('The tax rules are not known; add --tax us, in, uk, or a flat rate such as flat:30.');
}

/** A flag that these rules have no use for is refused, since ignoring it would give a wrong saving. */
function profileOf(flags: Flags, core: Core): TaxProfile {
  let profile = chosenProfile(flags.tax, core.settings.get());
  const { year } = core.harvests.taxYear(profile);
  const given = (
    flag: string,
    text: string | undefined,
    fits: boolean,
    schema = amountSchema,
  ): text is string => {
    if (text === undefined) return false;
    if (!fits)
      throw badInput(`${flag} does not apply under --tax ${profile.country}; see rostrum harvest --help.`);
    const { error } = schema.safeParse(text);
    if (error) throw badInput(`${flag} is not valid. ${error.issues[0]?.message}.`);
    return true;
  };
  const byTerm = [
    ['any', '--gains', flags.gains, '--carried', flags.carried],
    ['short', '--short-gains', flags.shortGains, '--carried-short', flags.carriedShort],
    ['long', '--long-gains', flags.longGains, '--carried-long', flags.carriedLong],
  ] as const;
  for (const [term, gainFlag, gain, lossFlag, loss] of byTerm) {
    const fits = GAIN_TERMS[profile.country].includes(term);
    if (given(gainFlag, gain, fits, signedAmountSchema)) profile = withGain(profile, year, term, gain);
    if (given(lossFlag, loss, fits && profile.country !== 'flat'))
      profile = withCarriedLoss(profile, year, term, loss);
  }
  const { income, magi, filingStatus } = flags;
  const isUs = profile.country === 'us';
  return {
    ...profile,
    ...(given('--income', income, profile.country !== 'flat') && { taxableIncome: income }),
    ...(given('--magi', magi, isUs) && { magi }),
    ...(given('--filing-status', filingStatus, isUs, z.string()) && { filingStatus }),
  };
}

/** Matches the names in `--seat` to this panel, where `risk` is the risk manager. A seat that it lacks is refused. */
export function harvestPanelOf(
  panel: Panel,
  terms: Pick<HarvestTerms, 'setup' | 'devil'>,
  { savedModels }: Flags,
): Panel {
  if (savedModels) return panel;
  return { ...panel, seats: bySeat(Object.entries(panel.seats), harvestSeats(terms)) };
}

export async function harvestRequest(path: string, flags: Flags, core: Core): Promise<HarvestRequest> {
  const saved = core.settings.get().harvest;
  const added = Object.keys(
    bySeat(
      itemsOf(flags.with).map((name) => [name, true]),
      OPTIONAL_SEATS,
    ),
  );
  const setup = {
    ...saved,
    seats: [...saved.seats, ...OPTIONAL_SEATS.filter((seat) => added.includes(seat))],
    restricted: [...saved.restricted, ...itemsOf(flags.restricted)],
    constraints: flags.constraints ?? saved.constraints,
  };
  const given = (['account', 'dateOrder', 'decimal'] as const).some((flag) => flags[flag] !== undefined);
  if (path === '' && given)
    throw badInput(
      '--account, --date-order and --decimal say how to read a file; name one, or leave them out.',
    );
  return validated(harvestRequestSchema, {
    ...flags,
    profile: profileOf(flags, core),
    file: path === '' ? undefined : await givenFile(path, flags),
    budgetUsd: flags.budget,
    setup,
    panel: harvestPanelOf(panelOrRules(flags, core), { setup, devil: flags.devil }, flags),
  });
}

export function weightsOf({ weights }: Flags): Weights | null {
  if (weights === undefined) return null;
  const pairs = itemsOf(weights).map((pair) => {
    const [, seat, weight] = /^([^=]+)=\s*(\d*\.?\d+)$/.exec(pair) ?? [];
    return [seat, Number(weight)];
  });
  const { data } = weightsSchema.safeParse(Object.fromEntries(pairs));
  if (!data)
    throw badInput('--weights is not valid. Write it like risk=2,growth=0, with numbers from 0 to 100.');
  return data;
}

export function orderChoiceOf(flags: Flags): OrderChoice {
  const [weights, { whatIf }] = [weightsOf(flags), flags];
  return weights ? { weights } : whatIf === undefined ? {} : { whatIf: Number(whatIf) };
}
