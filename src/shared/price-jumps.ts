import { z } from 'zod';

/** `real`: the market moved. `wrong`: the data is at fault. `10:1`: a split, as new shares to old. `ask` takes an answer back. */
const answerSchema = z
  .string()
  .regex(
    /^(real|wrong|ask|(?=[\d.]*[1-9])\d{1,7}(\.\d{1,6})?:(?=[\d.]*[1-9])\d{1,7}(\.\d{1,6})?)$/,
    'Answer real, wrong, or a split as new shares to old, such as 10:1',
  );

/** What the user says that a jump in a symbol's prices was. */
export const jumpAnswerSchema = z.object({
  symbol: z.string().trim().min(1).max(60),
  day: z.iso.date('Write the day as YYYY-MM-DD'),
  answer: answerSchema,
});
export type JumpAnswer = z.infer<typeof jumpAnswerSchema>;

/** New shares for each old one; null for an answer that is no split. */
export function ratioOf(answer: string): number | null {
  const [after, before] = answer.split(':').map(Number);
  return after && before ? after / before : null;
}

/** `NVDA@2024-06-10=10:1` */
const FLAG_VALUE = /^(.+)@([^@=]+)=([^@=]+)$/;

export function readJumpFlag(value: string): Record<keyof JumpAnswer, string | undefined> {
  const [, symbol, day, answer] = FLAG_VALUE.exec(value) ?? [];
  return { symbol, day, answer };
}

export function jumpFlag({ symbol, day, answer }: JumpAnswer): string {
  return `--jump "${symbol}@${day}=${answer}"`;
}
