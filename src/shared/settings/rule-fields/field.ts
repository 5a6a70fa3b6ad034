import type { PRESETS } from '../../choices';

export interface RuleField {
  group: string;
  label: string;
  initial: number;
  min: number;
  max: number;
  /** The one preset that reads it. Absent when both do. */
  only?: (typeof PRESETS)[number];
}

export const inGroup =
  (group: string) =>
  (label: string, initial: number, min: number, max: number): RuleField => ({
    group,
    label,
    initial,
    min,
    max,
  });

export const textbookOnly = (field: RuleField): RuleField => ({ ...field, only: 'textbook' });
export const defaultOnly = (field: RuleField): RuleField => ({ ...field, only: 'default' });
