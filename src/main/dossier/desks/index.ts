import type { SpecialistName } from '../../../shared/war-room';
import { chipsDesk } from './chips';
import { analystDesk } from './analyst';
import type { DeskWork } from './desk';
import { institutionalDesk } from './institutional';
import { newsDesk } from './news';
import { macroDesk } from './macro';
import { riskDesk } from './risk';
import { sentimentDesk } from './sentiment';
import { traderDesk } from './trader';

export const DESKS: Partial<Record<SpecialistName, DeskWork>> = {
  macro: macroDesk,
  risk: riskDesk,

  news: newsDesk,

  trader: traderDesk,
  chips: chipsDesk,
  sentiment: sentimentDesk,
  analyst: analystDesk,
  institutional: institutionalDesk,
};
