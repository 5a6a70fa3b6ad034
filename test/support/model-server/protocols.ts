import { countTokens, promptTokensOf, type ScriptedReply } from './script';

/** A reply in one protocol's frames. */
export interface Frames {
  type: string;
  tokens: string[];
  ending: string;
  error(error: unknown): string;
}

const pieces = (text = '', size: number) => text.match(new RegExp(`[^]{1,${size}}`, 'gu')) ?? [];
const writtenTokens = ({ text = '', reasoning = '' }: ScriptedReply) => countTokens(reasoning + text);

export function openAiFrames(body, reply: ScriptedReply, size: number): Frames {
  const { text = '', reasoning, finish = 'stop' } = reply;
  const counts = { prompt_tokens: promptTokensOf(body), completion_tokens: writtenTokens(reply) };
  const usage = reply.usage === null ? undefined : { ...counts, ...reply.usage };
  const envelope = (object, fields) =>
    JSON.stringify({ id: 'stand-in', object, model: body.model, ...fields });

  if (!body.stream) {
    const choices = [
      { index: 0, message: { role: 'assistant', content: text, reasoning }, finish_reason: finish },
    ];
    const ending = envelope('chat.completion', { choices, usage });
    return { type: 'application/json', tokens: [], ending, error: (error) => JSON.stringify({ error }) };
  }
  const event = (fields) => `data: ${envelope('chat.completion.chunk', fields)}\n\n`;
  const delta = (fields, reason = null) =>
    event({ choices: [{ index: 0, delta: fields, finish_reason: reason }] });
  const usageEvent = usage && body.stream_options?.include_usage ? event({ choices: [], usage }) : '';
  return {
    type: 'text/event-stream',
    tokens: [
      delta({ role: 'assistant', content: '' }),
      ...pieces(reasoning, size).map((piece) => delta({ reasoning_content: piece })),
      ...pieces(text, size).map((content) => delta({ content })),
    ],
    ending: `${delta({}, finish)}${usageEvent}data: [DONE]\n\n`,
    error: (error) => event({ error }),
  };
}

export function ollamaFrames(body, reply: ScriptedReply, size: number): Frames {
  const line = (fields) => `${JSON.stringify(fields)}\n`;
  const message = (fields) => ({ model: body.model, message: { role: 'assistant', content: '', ...fields } });
  return {
    type: 'application/x-ndjson',
    tokens: [
      ...pieces(reply.reasoning, size).map((thinking) => line({ ...message({ thinking }), done: false })),
      ...pieces(reply.text, size).map((content) => line({ ...message({ content }), done: false })),
    ],
    ending: line({
      ...message({}),
      done: true,
      done_reason: reply.finish ?? 'stop',
      prompt_eval_count: promptTokensOf(body),
      eval_count: writtenTokens(reply),
    }),
    error: (error) => line({ error }),
  };
}
