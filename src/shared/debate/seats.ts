import { z } from 'zod';
import { ASSET_FORMATS } from '../choices';
import { JURORS, SIDES } from './bull-bear';
import { CORE_SEATS, OPTIONAL_SEATS, SUPERVISOR, agentName } from '../harvest/seats';
import type { AssetClass } from '../market';
import { modelChoiceSchema } from '../models';
import { RESEARCHER, isResearcher } from './research';
import { CHAIR, SPECIALISTS } from './war-room';

export const formatSchema = z.enum(ASSET_FORMATS);
export type FormatName = z.infer<typeof formatSchema>;

export const FORMAT_SEATS: Record<FormatName, readonly string[]> = {
  'bull-bear': [...SIDES, ...JURORS, CHAIR],
  'war-room': [...SPECIALISTS, CHAIR],
};

export const FORMAT_NAMES: Record<FormatName | 'harvest', string> = {
  'bull-bear': 'Bull against bear',
  'war-room': 'War room',
  harvest: 'Harvest',
};

/** Every seat that Settings can give a voice of its own, under its format's name. */
export const SEAT_GROUPS: Record<string, readonly string[]> = {
  ...Object.fromEntries(
    formatSchema.options.map((format) => [
      FORMAT_NAMES[format],
      FORMAT_SEATS[format].filter((seat) => seat !== CHAIR),
    ]),
  ),
  'Both formats': [CHAIR],
  'Deep debates': [RESEARCHER],
  'Harvest seats': [...CORE_SEATS, ...OPTIONAL_SEATS, SUPERVISOR],
};

export const isKnownSeat = (seat: string): boolean => Object.values(SEAT_GROUPS).flat().includes(seat);

export const DEFAULT_FORMATS: Record<AssetClass, FormatName> = { crypto: 'bull-bear', stock: 'war-room' };

const SEAT_NAMES: Record<string, string> = {
  'juror-trend': 'Trend juror',
  'juror-reversion': 'Mean-reversion juror',
  'juror-risk': 'Risk juror',
  'researcher-outlook': 'Outlook researcher',
  'researcher-risks': 'Risk researcher',
  'researcher-price': 'Price researcher',
};

export function seatName(seat: string): string {
  return SEAT_NAMES[seat] ?? agentName(seat.charAt(0).toUpperCase() + seat.slice(1));
}

/** Who speaks from each seat: a model, or the rule agent (null). */
export const seatingSchema = z.record(z.string(), modelChoiceSchema.nullable());
export type Seating = z.infer<typeof seatingSchema>;

/** One voice for all, and the seats that differ from it. */
export const panelSchema = z.object({
  model: modelChoiceSchema.nullable().default(null),
  seats: seatingSchema.default({}),
});
export type Panel = z.infer<typeof panelSchema>;

export const RULES_PANEL: Panel = { model: null, seats: {} };

export function fillSeats({ model, seats }: Panel, names: readonly string[]): Seating {
  return Object.fromEntries(
    names.map((seat) => {
      const own = seats[isResearcher(seat) ? RESEARCHER : seat];
      return [seat, own === undefined ? model : own];
    }),
  );
}

export function seatPanel(panel: Panel, format: FormatName): Seating {
  return fillSeats(panel, FORMAT_SEATS[format]);
}

/** The distinct models of a seating; empty when only rule agents speak. */
export function modelNames(seating: Seating): string[] {
  return [...new Set(Object.values(seating).flatMap((choice) => (choice ? [choice.model] : [])))];
}

export function panelModelNames({ model, seats }: Panel): string[] {
  return modelNames({ ...seats, everyOtherSeat: model });
}

export function voiceName(model: string | null): string {
  return model ?? 'rule agent';
}
