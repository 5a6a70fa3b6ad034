import { z } from 'zod';

const basisPoints = (name: string, initial: number): z.ZodDefault<z.ZodNumber> => {
  const message = `${name} must be between 0 and 1,000 basis points`;
  return z.number(message).min(0, message).max(1000, message).default(initial);
};

/** Paid on each fill, so twice on a round trip. */
export const costsSchema = z.object({
  feeBps: basisPoints('The fee', 10),
  slippageBps: basisPoints('Slippage', 5),
});
export type Costs = z.infer<typeof costsSchema>;

export const DEFAULT_COSTS: Costs = costsSchema.parse({});

/** What a price must be multiplied by for buying and selling again to break even. */
export function breakEven({ feeBps, slippageBps }: Costs): number {
  const [fee, slippage] = [feeBps / 10_000, slippageBps / 10_000];
  return ((1 + slippage) * (1 + fee)) / ((1 - slippage) * (1 - fee));
}
