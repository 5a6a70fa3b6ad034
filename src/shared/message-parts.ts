import { z } from 'zod';
import { jumpAnswerSchema } from './price-jumps';

/** A piece of a message that is for Rostrum's owner alone: advice, a flag or an address. */
const asideSchema = z.object({
  /** As the terminal and JSON give it. */
  text: z.string(),
  /** What the window says instead, as it has controls where the terminal has flags. */
  inWindow: z.string().optional(),
  /** What a report says instead. Without this, a report leaves the aside out. */
  inReport: z.string().optional(),
  /** The hint that would settle how an ambiguous file is read. */
  asks: z.object({ hint: z.enum(['dateOrder', 'decimal']), file: z.string() }).optional(),
  /** The answers that it offers about a jump in the prices. */
  answers: z.array(jumpAnswerSchema).optional(),
});
export type Aside = z.infer<typeof asideSchema>;

/** A message in pieces. Where one is stored or sent, its `parts` stand beside the whole text. */
export const partsSchema = z.array(z.union([z.string(), asideSchema]));
export type Parts = z.infer<typeof partsSchema>;
