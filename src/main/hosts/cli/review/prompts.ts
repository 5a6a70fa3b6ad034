import type { SessionSummary } from '../../../../shared/debate/session-views';
import { PROMPTS_WITHHELD } from '../../../../shared/export/withheld';
import {
  NO_PROMPT,
  describeEffort,
  describeResult,
  describeTurn,
  type SentCall,
} from '../../../../shared/review/calls';
import { callout, muted, paragraph, subheading } from '../../../features/export/report/blocks';
import { answering } from '../answer';
import { unwrapped, type Output } from '../render';

/** Unwrapped, and behind a bar so that a model's text can't pass for a heading. `--json` has the exact bytes. */
function quoted(title: string, text: string): Output {
  return [unwrapped(muted(title)), text === '' ? '  (empty)' : text.split('\n').map((line) => `  | ${line}`)];
}

function callOutput(call: SentCall, index: number, calls: SentCall[]): Output {
  const first = calls.findIndex(({ system }) => system === call.system);
  return [
    subheading(`${index + 1}. ${describeTurn(call)}. ${describeResult(call)}`),
    paragraph(muted(describeEffort(call))),
    call.problem !== null && callout(call.problem),
    first < index
      ? paragraph(muted(`System prompt: as in ${first + 1}.`))
      : quoted('System prompt', call.system),
    quoted('Prompt', call.user),
    quoted('Reply', call.reply),
  ];
}

function whyNone({ origin, models, withheld }: SessionSummary): string {
  if (withheld) return PROMPTS_WITHHELD;
  if (origin === 'imported') return 'An audit file holds no prompts.';
  return models.length > 0 ? 'No request to a model is stored for this session.' : NO_PROMPT;
}

export const prompts = answering(({ review, log }, { argument: id }) => {
  const calls = review.calls(id);
  return { json: calls, output: calls.length > 0 ? calls.map(callOutput) : whyNone(log.summary(id)) };
});
