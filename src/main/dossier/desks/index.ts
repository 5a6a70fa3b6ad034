import type { SpecialistName } from '../../../shared/war-room';
import type { DeskWork } from './desk';
import { newsDesk } from './news';
import { macroDesk } from './macro';
import { riskDesk } from './risk';
import { traderDesk } from './trader';

export const DESKS: Partial<Record<SpecialistName, DeskWork>> = {
  macro: macroDesk,
  risk: riskDesk,

  news: newsDesk,

  trader: traderDesk,
};
