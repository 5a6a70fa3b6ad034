import {
  NO_PROMPT,
  describeEffort,
  describeResult,
  describeTurn,
  type SentCall,
} from '../../../shared/review/calls';
import { PROMPTS_WITHHELD } from '../../../shared/export/withheld';
import type { Invocation } from '../invocation';
import type { Terminal } from '../terminal';
import { withCore } from '../with-core';

/** Unwrapped, and behind a bar so that a model's text can't pass for a heading. `--json` has the exact bytes. */
function block(title: string, text: string, terminal: Terminal): string[] {
  const lines = text === '' ? ['  (empty)'] : text.split('\n').map((line) => `  | ${terminal.paint(line)}`);
  return [terminal.paint(title, 'dim'), ...lines];
}

function callLines(call: SentCall, index: number, calls: SentCall[], terminal: Terminal): string[] {
  const first = calls.findIndex(({ system }) => system === call.system);
  return [
    terminal.paint(`${index + 1}. ${describeTurn(call)}. ${describeResult(call)}`, 'bold'),
    terminal.paint(describeEffort(call), 'dim'),
    ...(call.problem === null ? [] : [terminal.paint(call.problem, 'yellow')]),
    ...(first < index
      ? [terminal.paint(`System prompt: as in ${first + 1}.`, 'dim')]
      : block('System prompt', call.system, terminal)),
    ...block('Prompt', call.user, terminal),
    ...block('Reply', call.reply, terminal),
  ];
}

export function prompts({ argument: id, flags, terminal }: Invocation): Promise<number> {
  return withCore(flags, ({ review, log }) => {
    const calls = review.calls(id);
    const { origin, models, withheld } = log.summary(id);
    if (flags.json) terminal.json(calls);
    else if (calls.length > 0) {
      terminal.print(
        calls.map((call, index) => callLines(call, index, calls, terminal).join('\n')).join('\n\n'),
      );
    } else if (withheld) terminal.print(PROMPTS_WITHHELD);
    else if (origin === 'imported') terminal.print('An audit file holds no prompts.');
    else terminal.print(models.length > 0 ? 'No request to a model is stored for this session.' : NO_PROMPT);
    return 0;
  });
}
