import { z } from 'zod';
import { RESEARCHER } from '../debate/research';
import { letters, roleGoalSchema, roleNameSchema } from '../harvest/seats';
import { SEAT_GROUPS, seatName } from '../debate/seats';
import { SPECIALISTS } from '../debate/war-room';
import { modelNameSchema } from './model-name';

export const LIMITS = { roles: 30, panels: 20, rolesOnPanel: 8 };

/** What a role can be shown: the price's recent changes, and each specialist's part of the dossier. */
export const FACT_GROUPS = ['prices', ...SPECIALISTS] as const;
export type FactGroup = (typeof FACT_GROUPS)[number];

export const FACT_GROUP_NAMES: Record<FactGroup, string> = {
  prices: 'Recent price changes',
  risk: 'Risk figures',
  trader: 'Chart indicators',
  analyst: 'Company figures',
  chips: 'AI chips',
  news: 'Headlines',
  macro: 'The economy',
  institutional: 'Funds and insiders',
  sentiment: 'Crowd mood',
};

export const LEANINGS = ['bullish', 'neutral', 'bearish'] as const;

/** A role may be called Researcher, as some that are stored are. */
const BUILT_IN = new Set(
  [...Object.values(SEAT_GROUPS).flat(), 'devil', 'judge']
    .filter((seat) => seat !== RESEARCHER)
    .flatMap((seat) => [seat, seatName(seat)].map(letters)),
);

const WEIGHT_RANGE = 'A weight is a number from 1 to 100';

function someOf<const Choice extends string>(choices: readonly Choice[]): z.ZodType<Choice[]> {
  const message = `Choose from ${choices.join(', ')}`;
  return z
    .array(z.string(message).trim().toLowerCase().pipe(z.enum(choices, message)), `Give a list. ${message}`)
    .transform((chosen) => choices.filter((choice) => chosen.includes(choice as (typeof chosen)[number])));
}

/** A seat of the user's own in a debate on one asset. Its name is also its seat's id. */
export const roleSchema = z.object({
  name: roleNameSchema.refine((name) => !BUILT_IN.has(letters(name)), 'That name is taken; choose another'),
  /** Only a model reads it. */
  goal: roleGoalSchema,
  leaning: z.enum(LEANINGS, 'A leaning is bullish, neutral or bearish').default('neutral'),
  sees: someOf(FACT_GROUPS),
  /** Null follows the other seats. */
  model: modelNameSchema.nullable().default(null),
  /** On the scale of the specialists' weights, which start at 8 to 20. */
  weight: z.number(WEIGHT_RANGE).min(1, WEIGHT_RANGE).max(100, WEIGHT_RANGE).default(10),
});
export type Role = z.infer<typeof roleSchema>;

export const isSameName = (one: string, other: string): boolean => letters(one) === letters(other);

const hasDistinctNames = (named: readonly { name: string }[]): boolean =>
  new Set(named.map(({ name }) => letters(name))).size === named.length;

const PANEL_NAME = "A panel's name is 2 to 40 letters, digits and spaces";
const PANEL_ROOM = `A panel has room for ${LIMITS.rolesOnPanel} roles of your own`;

const panelShape = {
  name: z
    .string(PANEL_NAME)
    .trim()
    .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N} '’&-]{1,39}$/u, PANEL_NAME),
  specialists: someOf(SPECIALISTS).default([]),
};

const hasSeats = ({ specialists, roles }: Record<'specialists' | 'roles', unknown[]>): boolean =>
  specialists.length + roles.length > 0;
const NO_SEATS = 'Give the panel at least one seat';

/** A panel as it is saved and shared, which names its roles. */
export const savedPanelSchema = z
  .strictObject({
    ...panelShape,
    roles: z.array(roleNameSchema).max(LIMITS.rolesOnPanel, PANEL_ROOM).default([]),
  })
  .refine(hasSeats, NO_SEATS);
export type SavedPanel = z.infer<typeof savedPanelSchema>;

/** A panel with its roles in full. A session keeps one, so that it replays whatever becomes of them in Settings. */
export const rosterSchema = z
  .object({
    ...panelShape,
    roles: z
      .array(roleSchema)
      .max(LIMITS.rolesOnPanel, PANEL_ROOM)
      .refine(hasDistinctNames, 'Two roles have the same name'),
  })
  .refine(hasSeats, NO_SEATS);
export type Roster = z.infer<typeof rosterSchema>;

/** Reports each name on a panel that is not a role which sees something. */
export function requireSeatedRoles(
  { roles, panels }: { roles: readonly Role[]; panels: readonly SavedPanel[] },
  context: z.RefinementCtx,
): void {
  for (const [index, panel] of panels.entries()) {
    for (const name of panel.roles) {
      if (roles.some((role) => isSameName(role.name, name) && role.sees.length > 0)) continue;
      const message = `The panel ${panel.name} seats ${name}, which is not among the roles that see facts`;
      context.addIssue({ code: 'custom', path: ['panels', index], message });
    }
  }
}

type List<Entry> = z.ZodDefault<z.ZodArray<z.ZodType<Entry>>>;

function namedList<Entry extends { name: string }>(
  entry: z.ZodType<Entry>,
  what: 'roles' | 'panels',
): List<Entry> {
  return z
    .array(entry, `Give a list of ${what}`)
    .max(LIMITS[what], `There is room for ${LIMITS[what]} ${what}`)
    .refine(hasDistinctNames, `Two ${what} have the same name`)
    .default([]);
}

/** The two lists that Settings and a roles file both hold. */
export function listsOf<Each extends Role>(
  role: z.ZodType<Each>,
): { roles: List<Each>; panels: List<SavedPanel> } {
  return { roles: namedList(role, 'roles'), panels: namedList(savedPanelSchema, 'panels') };
}

export const ownAgentsSchema = z.object(listsOf(roleSchema)).superRefine(requireSeatedRoles);
export type OwnAgents = z.infer<typeof ownAgentsSchema>;
