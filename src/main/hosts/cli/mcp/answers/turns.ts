import { z } from 'zod';
import type { WaitingTurn } from '../../../../models/models';

export const turnsShape = {
  systemPrompts: z
    .array(
      z.object({
        id: z.string(),
        continues: z.string().optional().describe('The whole prompt is that one, and then this text'),
        text: z.string(),
      }),
    )
    .describe('Those that you have not been sent yet. Keep them: later turns name them by id'),
  turns: z
    .array(
      z.object({
        turn: z.string().describe('Its id, for hand_in_turn'),
        seat: z.string().nullable(),
        round: z.number().nullable(),
        systemPrompt: z.string().describe('The id of its system prompt'),
        prompt: z.string(),
        replySchema: z.record(z.string(), z.unknown()).describe('The JSON Schema of the reply'),
      }),
    )
    .describe('New turns of yours. They do not depend on each other'),
  stillWaiting: z.array(z.string()).describe('The ids of turns that you were sent and have not handed in'),
};
type Turns = z.input<z.ZodObject<typeof turnsShape>>;

const systemId = (place: number): string => `system-${place + 1}`;

/** What the assistant has been sent of one debate. A system prompt is long, and most turns share it. */
export class SentTurns {
  private readonly systems: string[] = [];
  private readonly turns = new Set<string>();

  newOf(waiting: readonly WaitingTurn[]): Turns {
    const stillWaiting = waiting.map(({ id }) => id).filter((id) => this.turns.has(id));
    const fresh = waiting.filter(({ id }) => !this.turns.has(id));
    const systemPrompts = fresh.flatMap(({ prompt }) => this.newSystem(prompt.system));
    for (const { id } of fresh) this.turns.add(id);
    const turns = fresh.map(({ id, seat, round, prompt, schema }) => ({
      turn: id,
      seat,
      round,
      systemPrompt: systemId(this.systems.indexOf(prompt.system)),
      prompt: prompt.user,
      replySchema: schema,
    }));
    return { systemPrompts, turns, stillWaiting };
  }

  private newSystem(system: string): Turns['systemPrompts'] {
    if (this.systems.includes(system)) return [];
    const start = this.systems.findLast((sent) => system.startsWith(sent));
    const continues = start === undefined ? undefined : systemId(this.systems.indexOf(start));
    return [{ id: systemId(this.systems.push(system) - 1), continues, text: system.slice(start?.length) }];
  }
}
