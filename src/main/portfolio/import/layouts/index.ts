import type { Layout } from '../table/layout';
import { handTyped } from './hand-typed';

/** The first that fits a header wins, so the loosest come last. */
export const LAYOUTS: readonly Layout[] = [handTyped];
