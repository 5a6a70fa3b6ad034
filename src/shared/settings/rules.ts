import { z } from 'zod';
import { PRESETS } from '../choices';
import { WAR_ROOM_FIELDS } from './rule-fields/war-room';
import { BULL_BEAR_FIELDS } from './rule-fields/bull-bear';
import { CONSTITUTION_FIELDS } from './rule-fields/constitution';
import type { RuleField } from './rule-fields/field';
import { HARVEST_FIELDS } from './rule-fields/harvest';

/** Every threshold that the user can change, with its default. Percentages are in points. */
export const RULE_FIELDS = {
  ...CONSTITUTION_FIELDS,
  ...BULL_BEAR_FIELDS,
  ...WAR_ROOM_FIELDS,
  ...HARVEST_FIELDS,
} satisfies Record<string, RuleField>;

export type RuleName = keyof typeof RULE_FIELDS;

export const presetSchema = z.enum(PRESETS, 'Choose the rules "default" or "textbook"');
export type Preset = z.infer<typeof presetSchema>;

/** The thresholds, and the preset that says how they are applied. */
export type Rules = Record<RuleName, number> & { preset: Preset };

export const isTextbook = ({ preset }: Pick<Rules, 'preset'>): boolean => preset === 'textbook';

export const PRESET_NAMES: Record<Preset, string> = { default: 'Default rules', textbook: 'Textbook rules' };

/** Said with a session that was not held under the default rules. */
export const TEXTBOOK_NOTICE = 'Held under the textbook rules, not the default ones.';

export const RULE_NAMES = Object.keys(RULE_FIELDS) as RuleName[];

/** The thresholds that play a part under a preset. */
export function ruleNamesOf(preset: Preset): RuleName[] {
  return RULE_NAMES.filter((name) => (RULE_FIELDS[name].only ?? preset) === preset);
}

function fieldSchema({ label, initial, min, max }: RuleField): z.ZodDefault<z.ZodNumber> {
  const range = `"${label}" must be between ${min} and ${max}`;
  return z.number(range).min(min, range).max(max, range).default(initial);
}

/** A threshold that is left out takes its default, so that older settings and sessions still read. */
export const rulesSchema = z
  .object(
    Object.fromEntries(RULE_NAMES.map((name) => [name, fieldSchema(RULE_FIELDS[name])])) as Record<
      RuleName,
      z.ZodDefault<z.ZodNumber>
    >,
  )
  .extend({ preset: presetSchema.default('default') });

/** A stored session or backtest that names no preset was held under the textbook's rules, and stays under them. */
export const storedRulesSchema = rulesSchema.extend({ preset: presetSchema.default('textbook') });

export const DEFAULT_RULES: Rules = rulesSchema.parse({});
