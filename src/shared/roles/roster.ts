import { badInput } from '../errors';
import type { Terms } from '../debate/events';
import { DEVIL } from '../harvest/seats';
import type { Rules } from '../settings/rules';
import { RESEARCHERS } from '../debate/research';
import { FORMAT_SEATS } from '../debate/seats';
import { CHAIR, SPECIALISTS, type SpecialistName } from '../debate/war-room';
import { isSameName, type OwnAgents, type Role, type Roster, type SavedPanel } from './role';

/** Those who vote in a war room, in seating order. */
export function votingSeats(roster?: Roster): readonly string[] {
  return roster ? [...roster.specialists, ...roster.roles.map(({ name }) => name)] : SPECIALISTS;
}

/** Every seat of a debate that needs a voice. */
export function seatsUnder({
  format,
  roster,
  devil,
  depth,
}: Pick<Terms, 'format' | 'roster' | 'devil' | 'depth'>): readonly string[] {
  const seats = roster ? [...votingSeats(roster), CHAIR] : FORMAT_SEATS[format];
  const all = devil ? [...seats, DEVIL] : seats;
  return depth === 'deep' ? [...RESEARCHERS, ...all] : all;
}

/** Undefined for a built-in seat. */
export function roleAt(seat: string, roster?: Roster): Role | undefined {
  return roster?.roles.find(({ name }) => name === seat);
}

export function weightOf(seat: string, rules: Rules, roster?: Roster): number {
  return roleAt(seat, roster)?.weight ?? rules[`${seat as SpecialistName}Weight`];
}

export function rosterOf(panel: SavedPanel, roles: readonly Role[]): Roster {
  return { ...panel, roles: roles.filter((role) => panel.roles.some((name) => isSameName(name, role.name))) };
}

export function panelNamed(name: string, { panels }: Pick<OwnAgents, 'panels'>): SavedPanel {
  const panel = panels.find((saved) => isSameName(saved.name, name));
  if (panel) return panel;
  const others =
    panels.length > 0
      ? `choose from ${panels.map((saved) => saved.name).join(', ')}`
      : 'make one in Settings';
  throw badInput(`There is no panel "${name}"; ${others}.`);
}
