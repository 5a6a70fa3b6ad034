import type { Database } from '../../store/database';
import type { Prompt } from '../models';

type CountedPrompt = Prompt & { tokens: number };

const MOST_COMPARED = 12;

/** The session's last prompts to this model, with the tokens that each was charged for. */
export function countedPrompts(
  database: Database,
  sessionId: string,
  { address, model }: { address: string; model: string },
): CountedPrompt[] {
  return database
    .prepare<unknown[], CountedPrompt>(
      `SELECT system, user, prompt_tokens AS tokens
       FROM model_replies JOIN model_charges ON model_charges.id = charge_id
       WHERE model_replies.session_id = ? AND address = ? AND model = ? AND prompt_tokens > 0
       ORDER BY model_replies.id DESC LIMIT ?`,
    )
    .all(sessionId, address, model, MOST_COMPARED);
}

const linesOf = ({ system, user }: Prompt): string[] => `${system}\n${user}`.split('\n');

/**
 * The most tokens that a prompt can take. No token is shorter than a byte, and the lines that it shares with a counted
 * prompt take no more than all of that one did. By bytes alone, calls that fit a cap together would go one by one.
 */
export function mostTokens(prompt: Prompt, counted: readonly CountedPrompt[]): number {
  const lines = linesOf(prompt);
  const bounds = counted.map((earlier) => {
    const unused = Map.groupBy(linesOf(earlier), (line) => line);
    const added = lines.filter((line) => unused.get(line)?.pop() === undefined);
    return earlier.tokens + Buffer.byteLength(added.join('\n')) + added.length;
  });
  return Math.min(Buffer.byteLength(prompt.system + prompt.user), ...bounds);
}
