import type { SpecialistName } from '../../../../shared/war-room';
import { chips } from './chips';
import { analyst } from './analyst';
import { institutional } from './institutional';
import { news } from './news';
import { macro } from './macro';
import { risk } from './risk';
import { sentiment } from './sentiment';
import type { Specialist } from './specialist';
import { trader } from './trader';

export const SPECIALIST_RULES: Partial<Record<SpecialistName, Specialist>> = {
  macro,
  risk,

  news,

  trader,
  chips,
  sentiment,
  analyst,
  institutional,
};
