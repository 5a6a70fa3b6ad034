import { z } from 'zod';

/** Every export takes this. Only `withPrivate` puts capital, holdings, income, notes, questions and prompts in it. */
export const privacyShape = { withPrivate: z.boolean().default(false) };

/** What stands in an export for private words or a private figure. */
export const WITHHELD = '[private]';

export const WITHHELD_NOTICE = `Capital, holdings, income, notes, questions and prompts are withheld, and ${WITHHELD} stands for what would give them away.`;

export const PROMPTS_WITHHELD = 'The prompts were withheld as private when this session was exported.';

export const VOTES_ONLY =
  'A harvest debate is about your holdings, so the file has only the votes, on numbered positions.';
