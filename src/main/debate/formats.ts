import type { FormatName } from '../../shared/seats';
import { bullBear } from './bull-bear/bull-bear';
import type { Format } from './format';

export const FORMATS: Record<FormatName, Format> = { 'bull-bear': bullBear };
