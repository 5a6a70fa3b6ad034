import type { SpecialistName } from '../../../../shared/war-room';
import { news } from './news';
import { macro } from './macro';
import { risk } from './risk';
import type { Specialist } from './specialist';
import { trader } from './trader';

export const SPECIALIST_RULES: Partial<Record<SpecialistName, Specialist>> = {
  macro,
  risk,

  news,

  trader,
};
