import { z } from 'zod';
import { panelSetupSchema } from '../harvest/seats';
import { modelLimitsSchema } from '../models';
import { taxProfileSchema } from '../portfolio/tax-profile';
import { recordSettingsSchema } from '../record/settings';
import { ownAgentsSchema } from '../roles/role';
import { watchSettingsSchema } from '../watch/settings';
import { deliverySettingsSchema } from '../watch/delivery/settings';
import { decimalSchema } from '../requests';
import { rulesSchema, type Preset } from './rules';
import { panelSchema } from '../debate/seats';
import { sourceSettingsSchema } from './sources';

export const currencySchema = z
  .string()
  .trim()
  .regex(/^[A-Za-z]{2,10}$/, 'Write a currency code, such as USD or KRW');

export const accountSchema = z.object({
  capital: decimalSchema
    .refine((amount) => /[1-9]/.test(amount), 'Capital must be more than zero')
    .nullable()
    .default(null),
  currency: currencySchema.toUpperCase().default('USD'),
  allowShorts: z.boolean().default(false),
});
export type Account = z.infer<typeof accountSchema>;

export const languageSchema = z
  .string()
  .trim()
  .regex(/^[\p{L}\p{M} ()-]{2,40}$/u, 'Write the name of a language, such as Korean');

const appearanceSchema = z.object({
  theme: z.enum(['system', 'dark', 'light']).default('system'),
  redForUp: z.boolean().default(false),
});

const sections = {
  account: accountSchema,
  panel: panelSchema,
  language: languageSchema,
  limits: modelLimitsSchema,
  rules: rulesSchema,
  sources: sourceSettingsSchema,
  taxProfile: taxProfileSchema.nullable(),
  harvest: panelSetupSchema,
  agents: ownAgentsSchema,
  record: recordSettingsSchema,
  watch: watchSettingsSchema,
  delivery: deliverySettingsSchema,
  appearance: appearanceSchema,
  noticeSeen: z.boolean(),
};

export const settingsSchema = z.object({
  account: sections.account.prefault({}),
  panel: sections.panel.prefault({}),
  language: sections.language.default('English'),
  limits: sections.limits.prefault({}),
  rules: sections.rules.prefault({}),
  sources: sections.sources.prefault({}),
  taxProfile: sections.taxProfile.default(null),
  /** The profiles of the countries that were chosen before. The engine keeps them, so no patch has them. */
  otherTaxProfiles: z.array(taxProfileSchema).default([]),
  harvest: sections.harvest.prefault({}),
  agents: sections.agents.prefault({}),
  record: sections.record.prefault({}),
  watch: sections.watch.prefault({}),
  delivery: sections.delivery.prefault({}),
  appearance: sections.appearance.prefault({}),
  noticeSeen: sections.noticeSeen.default(false),
});
export type Settings = z.infer<typeof settingsSchema>;

/** Each section that is present replaces the stored one. */
export const settingsPatchSchema = z.object(sections).partial();
export type SettingsPatch = z.infer<typeof settingsPatchSchema>;

export const RESEARCH_NOTICE =
  'Rostrum is a research tool, not financial advice. Its calls can be wrong, and it places no orders.';

/** Settings for one run, whose request may name another preset. The user's thresholds stay. */
export function withPreset(settings: Settings, preset: Preset | undefined): Settings {
  return preset === undefined ? settings : { ...settings, rules: { ...settings.rules, preset } };
}
