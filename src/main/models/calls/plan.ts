import type { Prompt } from '../models';
import type { Habits } from '../providers/habits';
import { withShape } from '../replies/prompt-endings';
import { estimateTokens } from '../tokens';
import type { ChatRequest } from '../transport/chat';
import type { CallContext } from './context';

export interface Question {
  stage: 'first' | 'repair';
  /** Longest first, and never empty. */
  prompts: readonly Prompt[];
  answerTokens: number;
}

export interface Plan {
  request: ChatRequest;
  /** The prompts left to try if this one is too long. */
  shorter: readonly Prompt[];
}

const MESSAGE_MARKER_TOKENS = 12;

/** The longest prompt that fits the allowance, or else the shortest with as much reasoning as does. */
export function plan(
  { call, server }: Pick<CallContext<unknown>, 'call' | 'server'>,
  question: Question,
  habits: Habits,
  allowance: number | null,
): Plan {
  const [longest, ...shorter] = question.prompts;
  if (!longest) throw new Error('A call needs a prompt.');
  const enforced = habits.mode === 'schema' && !habits.ignoresSchema;
  const prompt = enforced && question.stage === 'first' ? longest : withShape(longest, call.schema.json);
  // Hosted providers count the schema as input.
  const schemaText = habits.mode === 'schema' && !server.local ? JSON.stringify(call.schema.json) : '';
  const promptTokens = estimateTokens(prompt.system + prompt.user + schemaText) + MESSAGE_MARKER_TOKENS;

  const spare = (allowance ?? Infinity) - promptTokens - question.answerTokens;
  if (spare < habits.reasoningTokens && shorter.length > 0) {
    return plan({ call, server }, { ...question, prompts: shorter }, habits, allowance);
  }
  const request: ChatRequest = {
    model: call.choice.model,
    prompt,
    schema: call.schema,
    promptTokens,
    maxTokens: question.answerTokens + Math.max(0, Math.min(habits.reasoningTokens, spare)),
    streamed: !habits.dropped.includes('stream') && (habits.mode !== 'schema' || server.preset.streamsSchema),
    habits,
  };
  return { request, shorter };
}
