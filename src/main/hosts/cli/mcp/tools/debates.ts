import { z } from 'zod';
import { isOnOneAsset } from '../../../../../shared/debate/any-session';
import { debateRequestSchema } from '../../../../../shared/debate/request';
import type { Panel } from '../../../../../shared/debate/seats';
import type { Session } from '../../../../../shared/debate/session';
import { badInput, unavailable } from '../../../../../shared/errors';
import { describeEstimate } from '../../../../../shared/model-wording';
import type { Core } from '../../../../app/core';
import type { Prepared } from '../../../../features/debates/debates';
import { agentsSchema } from '../allowance';
import { sessionAnswer, sessionAnswerSchema, sessionDetailSchema } from '../answers/session';
import { dataInput, dataRequest } from '../data-input';
import { followWithProgress, withHeartbeat } from '../progress';
import { offerTool, type ToolCall, type ToolParts } from '../tool';

const request = debateRequestSchema.shape;

export const SPENDS = {
  readOnlyHint: false,
  destructiveHint: false,
  idempotentHint: false,
  openWorldHint: true,
};

export const debateInput = {
  ...dataInput,
  question: request.question.describe(
    'What the user wants answered, such as "Should I trim before earnings?"',
  ),
  depth: request.depth.describe(
    'In a deep debate, researchers first read the documents and work with tools. Default: standard',
  ),
  agents: agentsSchema,
  rounds: request.rounds.describe('The most rounds. Default: 4, or 3 when deep; a war room has at most 2'),
  quick: request.quick.describe('One round, with rule agents on the jury and in the chair'),
  budgetUsd: request.budgetUsd.describe(
    'The most that models may cost, such as "0.05". It can only be lower than the user\'s cap',
  ),
};

export async function prepareDebate(
  input: z.output<z.ZodObject<typeof debateInput>>,
  panel: Panel,
  parts: ToolParts,
  call: ToolCall,
): Promise<Prepared> {
  const { question, depth, rounds, quick, budgetUsd } = input;
  const granted = { panel, ...parts.allowance.calls(budgetUsd) };
  const data = await dataRequest(input, parts);
  const prepared = await withHeartbeat(parts.core, call, 'Gathering facts and documents.', () =>
    parts.core.debates.prepare({ ...data, question, depth, rounds, quick, ...granted }),
  );
  call.signal.throwIfAborted();
  return prepared;
}

export function readResumable({ sessions }: Core, id: string): Session {
  const session = sessions.readAny(id);
  if (isOnOneAsset(session) && session.terms.startedBy !== 'backtest') return session;
  throw badInput(`Session ${id} belongs to a harvest or a backtest, which only the user can resume.`);
}

function requireVerdict({ sessions }: Core, id: string): void {
  const { status, failure } = sessions.read(id);
  if (status === 'done') return;
  throw unavailable(
    `Session ${id} has no verdict. ${failure?.message ?? 'It was stopped.'} resume_debate goes on from where it stood, and with agents "rules" finishes it for free.`,
  );
}

export function offerDebates(parts: ToolParts): void {
  const { server, core, allowance } = parts;

  offerTool(server, {
    name: 'run_debate',
    title: 'Debate an asset',
    description:
      "Has agents debate a stock or a coin to a BUY, HOLD or SELL verdict, with a size, a stop and a target. The session is stored, and its call is later scored in the user's record. Rule agents answer at once; models may take minutes and spend within the user's caps. It places no order.",
    annotations: SPENDS,
    input: { ...debateInput, detail: sessionDetailSchema },
    output: sessionAnswerSchema,
    async run({ detail, ...input }, call) {
      const prepared = await prepareDebate(input, allowance.panel(input.agents), parts, call);
      const { estimate } = prepared;
      const id = core.debates.start(prepared);
      const opening = `Session ${id} has started.${estimate ? ` ${describeEstimate(estimate)}` : ''}`;
      await followWithProgress(core, id, opening, call);
      requireVerdict(core, id);
      return sessionAnswer(core, id, detail);
    },
  });

  offerTool(server, {
    name: 'resume_debate',
    title: 'Resume a debate',
    description:
      'Goes on with a debate on one asset that was cancelled, stopped or failed, without repeating what was said. It keeps its budget. list_sessions has the id.',
    annotations: SPENDS,
    input: { id: z.string().max(200), agents: agentsSchema, detail: sessionDetailSchema },
    output: sessionAnswerSchema,
    async run({ id, agents, detail }, call) {
      const session = readResumable(core, id);
      call.signal.throwIfAborted();
      // Always seated afresh: the session's own models may be ones that this server was not given.
      core.debates.resume({
        id,
        panel: allowance.panel(agents),
        ...allowance.resumedCalls(session.terms.calls),
      });
      await followWithProgress(core, id, `Session ${id} goes on.`, call);
      requireVerdict(core, id);
      return sessionAnswer(core, id, detail);
    },
  });
}
