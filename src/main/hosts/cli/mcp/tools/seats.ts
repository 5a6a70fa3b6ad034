import { z } from 'zod';
import { RESEARCHER, isResearcher } from '../../../../../shared/debate/research';
import { FORMAT_SEATS, type Panel, type Seating } from '../../../../../shared/debate/seats';
import { badInput } from '../../../../../shared/errors';
import { listed } from '../../../../../shared/figures';
import { isAssistant, type ModelChoice } from '../../../../../shared/models';
import { modelNameSchema } from '../../../../../shared/roles/model-name';
import { describeDuration } from '../../../../../shared/time';
import { MOST_TRIES, PATIENCE_MS } from '../../../../models/assistant-seats';
import { agentsSchema } from '../allowance';
import { sessionAnswer, sessionAnswerSchema } from '../answers/session';
import { SentTurns, turnsShape } from '../answers/turns';
import { followWithProgress } from '../progress';
import { noticesFor, noticesSchema, offerTool, type ToolCall, type ToolParts } from '../tool';
import { SPENDS, debateInput, prepareDebate, readResumable } from './debates';

const LONGEST_REPLY = 100_000;

const sessionId = z.string().max(200).describe("The session's id");

const answerSchema = z.object({
  notices: noticesSchema,
  id: z.string(),
  status: z.string().describe('running while turns wait for you; then done, failed or stopped'),
  problem: z.string().optional().describe('Why the reply that you handed in was not taken'),
  triesLeft: z.number().optional().describe('At 0 the seat has lost that turn'),
  ...turnsShape,
  result: sessionAnswerSchema.optional().describe('Once the debate has ended'),
});

/** Its own name keeps its calls apart, in the record, from those of the same model over an API. */
function assistantNamed(name: string): ModelChoice {
  return {
    provider: 'assistant',
    baseUrl: null,
    model: `assistant:${name.replace(/[^\w.:/@+-]+/g, '-').slice(0, 100)}`,
  };
}

/** A panel gives the researchers one voice, under one name. */
const inPanel = (seating: Seating): Seating =>
  Object.fromEntries(
    Object.entries(seating).map(([seat, voice]) => [isResearcher(seat) ? RESEARCHER : seat, voice]),
  );

const withSeats = ({ model, seats }: Panel, taken: Panel['seats']): Panel => ({
  model,
  seats: { ...seats, ...taken },
});

export function offerSeats(parts: ToolParts): void {
  const { server, core, allowance } = parts;
  const { assistant } = core.models;
  assistant.isPresent = true;
  const sentOf = new Map<string, SentTurns>();

  /** Waits until there is a turn for the assistant, or the debate has ended. */
  async function nextTurns(id: string, call: ToolCall): Promise<z.input<typeof answerSchema>> {
    await followWithProgress(core, id, null, call, () => assistant.waiting(id).length > 0);
    const { status, origin } = core.log.summary(id);
    return {
      notices: noticesFor({ hasSample: origin === 'sample' }),
      id,
      status,
      ...(sentOf.get(id) ?? new SentTurns()).newOf(assistant.waiting(id)),
      result: status === 'running' ? undefined : await sessionAnswer(core, id, 'summary'),
    };
  }

  offerTool(server, {
    name: 'take_seats',
    title: 'Debate an asset yourself',
    description: `Starts a debate in which you speak from some seats, or all. It needs no API key, and your seats cost nothing. It answers with your first turns: reply to each with hand_in_turn, as that seat and from its prompts alone, until there is a result. Your figures and quotations are checked, and the call is scored in the user's record under your name. If you hand in nothing for ${describeDuration(PATIENCE_MS)}, the debate stops.`,
    annotations: SPENDS,
    input: {
      ...debateInput,
      seats: z
        .array(z.string().max(100))
        .min(1)
        .max(50)
        .optional()
        .describe(
          `Default: all. ${Object.entries(FORMAT_SEATS)
            .map(([format, seats]) => `${format} has ${seats.join(', ')}`)
            .join('; ')}; a deep debate also has ${RESEARCHER}`,
        ),
      model: modelNameSchema.optional().describe("Your model's name. Default: the client's"),
      agents: agentsSchema.describe(
        'Who has the other seats. Default: models if the user chose any, else rules',
      ),
    },
    output: answerSchema,
    async run({ seats = [], model, ...input }, call) {
      const voice = assistantNamed(model ?? server.server.getClientVersion()?.name ?? 'unnamed');
      const panel =
        seats.length === 0
          ? { model: voice, seats: {} }
          : withSeats(allowance.panel(input.agents), Object.fromEntries(seats.map((seat) => [seat, voice])));
      const prepared = await prepareDebate(input, panel, parts, call);
      const { seating, format } = prepared.sessions[0].terms;
      const given = inPanel(seating);
      const denied = seats.filter((seat) => !isAssistant(given[seat] ?? null));
      if (denied.length > 0) {
        throw badInput(
          `You can't take ${listed(denied)}. This ${format} debate has ${listed(Object.keys(given))}. Only a deep one has researchers, and a quick one keeps its jury and its chair for rule agents.`,
        );
      }
      const id = core.debates.start(prepared);
      sentOf.set(id, new SentTurns());
      return nextTurns(id, call);
    },
  });

  offerTool(server, {
    name: 'hand_in_turn',
    title: 'Hand in a turn',
    description: `Hands in your reply to one turn of take_seats. A faulty reply comes back with its problem, and you have ${MOST_TRIES} tries. After the last waiting turn, it answers with your next ones or with the result.`,
    annotations: SPENDS,
    input: {
      id: sessionId,
      turn: z.string().max(100),
      reply: z
        .union([z.record(z.string(), z.unknown()), z.string()])
        .describe("One JSON object that fits the turn's replySchema"),
    },
    output: answerSchema,
    async run({ id, turn, reply }, call) {
      const text = typeof reply === 'string' ? reply : JSON.stringify(reply);
      if (text.length > LONGEST_REPLY)
        throw badInput(`A reply is at most ${LONGEST_REPLY.toLocaleString('en-US')} characters; shorten it.`);
      const refused = assistant.handIn(id, turn, text);
      return { ...refused, ...(await nextTurns(id, call)) };
    },
  });

  offerTool(server, {
    name: 'get_turns',
    title: 'Get your turns again',
    description:
      'Sends the waiting turns of a take_seats debate again, with their system prompts. If the debate has stopped, it goes on from where it stood, with you in the same seats.',
    annotations: SPENDS,
    input: { id: sessionId, agents: agentsSchema.describe('Who has the seats that other models had') },
    output: answerSchema,
    run({ id, agents }, call) {
      const { status, terms } = readResumable(core, id);
      if (!Object.values(terms.seating).some(isAssistant))
        throw badInput(`No assistant has a seat in session ${id}; use resume_debate.`);
      if (status !== 'running' || !sentOf.has(id)) {
        const kept = Object.entries(inPanel(terms.seating)).filter(
          ([, voice]) => !voice || isAssistant(voice),
        );
        const panel = withSeats(allowance.panel(agents), Object.fromEntries(kept));
        core.debates.resume({ id, panel, ...allowance.resumedCalls(terms.calls) });
      }
      sentOf.set(id, new SentTurns());
      return nextTurns(id, call);
    },
  });
}
