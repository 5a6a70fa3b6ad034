import { z } from 'zod';
import { badInput } from '../errors';
import { harvestRuleSchema } from '../harvest/seats';
import { settingsPatchSchema, type Settings, type SettingsPatch } from '../settings/settings';
import { isSameName, roleSchema, type SavedPanel } from './role';

/**
 * A role as the user edits and shares it. It can sit on panels if it sees something, and sits on the harvest panel if
 * it has a `harvest` part. Settings keep those two halves apart, each with the debate that reads it.
 */
export const ownRoleSchema = z
  .strictObject({
    ...roleSchema.shape,
    harvest: z
      .strictObject({ rule: harvestRuleSchema.strict().nullable().default(null) })
      .nullable()
      .default(null),
  })
  .refine(
    ({ sees, harvest }) => sees.length > 0 || harvest !== null,
    'Give the role some facts to see, or a seat on the harvest panel',
  );
export type OwnRole = z.infer<typeof ownRoleSchema>;

export interface Library {
  roles: OwnRole[];
  panels: SavedPanel[];
}

type Stored = Pick<Settings, 'agents' | 'harvest'>;

export function libraryOf({ agents, harvest }: Stored): Library {
  const onAssets = agents.roles.map((role) => {
    const seat = harvest.roles.find(({ name }) => isSameName(name, role.name));
    return { ...role, harvest: seat ? { rule: seat.rule } : null };
  });
  const onHarvests = harvest.roles
    .filter(({ name }) => !agents.roles.some((role) => isSameName(name, role.name)))
    .map(({ name, mandate: goal, rule, model = null }): OwnRole => ({
      name,
      goal,
      leaning: 'neutral',
      sees: [],
      model,
      weight: 10,
      harvest: { rule },
    }));
  return { roles: [...onAssets, ...onHarvests], panels: agents.panels };
}

/** The change to Settings that stores a library. It is refused whole if any limit is broken. */
export function patchFor({ roles, panels }: Library, { harvest }: Stored): SettingsPatch {
  const seats = roles.flatMap(({ name, goal: mandate, model, harvest: seat }) =>
    seat ? { name, mandate, rule: seat.rule, ...(model !== null && { model }) } : [],
  );
  const { data, error } = settingsPatchSchema.safeParse({
    agents: { roles: roles.filter(({ sees }) => sees.length > 0), panels },
    harvest: { ...harvest, roles: seats },
  });
  if (error) throw badInput(`${error.issues[0]?.message}.`);
  return data;
}

function replacing<Named extends { name: string }>(own: readonly Named[], added: readonly Named[]): Named[] {
  const find = (list: readonly Named[], { name }: Named): Named | undefined =>
    list.find((other) => isSameName(other.name, name));
  return [...own.map((entry) => find(added, entry) ?? entry), ...added.filter((entry) => !find(own, entry))];
}

/** What is added takes the place of anything of the same name. */
export function merged(own: Library, added: Library): Library {
  return { roles: replacing(own.roles, added.roles), panels: replacing(own.panels, added.panels) };
}

function edited<Named extends { name: string }>(
  own: readonly Named[],
  was: string | null,
  entry: Named,
): Named[] {
  if (own.some(({ name }) => name !== was && isSameName(name, entry.name))) {
    throw badInput(`You already have ${entry.name}; choose another name.`);
  }
  return own.some(({ name }) => name === was)
    ? own.map((each) => (each.name === was ? entry : each))
    : [...own, entry];
}

/** `was` is its name until now, or null for a new one. A renamed role keeps its seats. */
export function withRole({ roles, panels }: Library, was: string | null, role: OwnRole): Library {
  const renamed = (name: string): string => (was !== null && isSameName(name, was) ? role.name : name);
  return {
    roles: edited(roles, was, role),
    panels: panels.map((panel) => ({ ...panel, roles: panel.roles.map(renamed) })),
  };
}

export function withPanel({ roles, panels }: Library, was: string | null, panel: SavedPanel): Library {
  return { roles, panels: edited(panels, was, panel) };
}

export function withoutRole({ roles, panels }: Library, name: string): Library {
  if (!roles.some((role) => isSameName(role.name, name))) throw badInput(`There is no role "${name}".`);
  const seat = panels.find((panel) => panel.roles.some((seated) => isSameName(seated, name)));
  if (seat)
    throw badInput(`${name} sits on the panel ${seat.name}; take it off, or remove that panel, first.`);
  return { roles: roles.filter((role) => !isSameName(role.name, name)), panels };
}

export function withoutPanel({ roles, panels }: Library, name: string): Library {
  return { roles, panels: panels.filter((panel) => !isSameName(panel.name, name)) };
}

/** One panel and the roles on it. */
export function narrowedTo(panel: SavedPanel, { roles }: Library): Library {
  return {
    roles: roles.filter((role) => panel.roles.some((name) => isSameName(name, role.name))),
    panels: [panel],
  };
}

/** What every roles file starts with. */
export const ROLES_FILE = { format: 'rostrum-roles', version: 1 };

export function rolesFileOf({ roles, panels }: Library): Library & typeof ROLES_FILE {
  return { ...ROLES_FILE, roles, panels };
}
