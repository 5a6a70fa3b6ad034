import { z } from 'zod';
import { taxProfileSchema } from '../portfolio/tax-profile';
import { dataRequestSchema, decimalSchema } from '../requests';
import { rosterSchema } from '../roles/role';
import { formatSchema, panelSchema } from './seats';
import { presetSchema } from '../settings/rules';
import { accountSchema, languageSchema } from '../settings/settings';
import { depthSchema } from './depth';

const wholeNumber = (name: string, min: number, max: number): z.ZodInt => {
  const message = `${name} must be a whole number from ${min} to ${max}`;
  return z.int(message).min(min, message).max(max, message);
};

/** How this run of a debate may use models. */
export const callOptionsSchema = z.object({
  budgetUsd: decimalSchema.optional(),
  /** In place of the cap in Settings, for models whose price is unknown. */
  tokenCap: wholeNumber('The token cap', 1000, 999_999_999).optional(),
  concurrency: wholeNumber('Concurrency', 1, 64).optional(),
  fresh: z.boolean().optional(),
});
export type CallOptions = z.infer<typeof callOptionsSchema>;

export const turnsSchema = z.enum(['simultaneous', 'sequential']);

/** What is left out comes from Settings or from the format's defaults. */
export const debateRequestSchema = z.object({
  ...dataRequestSchema.shape,
  ...callOptionsSchema.shape,
  format: formatSchema.optional(),
  rules: presetSchema.optional(),
  rounds: wholeNumber('Rounds', 1, 10).optional(),
  turns: turnsSchema.optional(),
  horizonDays: wholeNumber('The horizon in days', 1, 3650).optional(),
  panel: panelSchema.optional(),
  question: z.string().trim().max(1000, 'A question is at most 1,000 characters').optional(),
  depth: depthSchema.optional(),
  /** The same as the depth `quick`. */
  quick: z.boolean().optional(),
  language: languageSchema.optional(),
  samples: wholeNumber('Samples', 1, 20).optional(),
  capital: accountSchema.shape.capital.unwrap().unwrap().optional(),
  /** The value already held of this asset, in the capital's currency. */
  held: decimalSchema.optional(),
  /** For a sale's tax, in place of the one in Settings. */
  taxProfile: taxProfileSchema.optional(),
  /** False leaves the track record out: no learned weights, lessons or Kelly size. */
  learning: z.boolean().optional(),
  /** A devil's advocate challenges the outcome, and the others answer. */
  devil: z.boolean().optional(),
  /** A saved panel's name, or a panel in full. It debates as a war room. */
  roster: z.union([z.string().max(200), rosterSchema]).optional(),
});
export type DebateRequest = z.infer<typeof debateRequestSchema>;

export const resumeRequestSchema = callOptionsSchema.omit({ fresh: true }).extend({
  id: z.string(),
  /** Other voices for what is still to be said. */
  panel: panelSchema.optional(),
  /** Drops the caps that the session was started with, for those in Settings. */
  savedCaps: z.boolean().optional(),
});
export type ResumeRequest = z.infer<typeof resumeRequestSchema>;
