import { describeOutcome } from '../../../shared/record/call-wording';
import type { Invocation } from '../invocation';
import { said } from '../print/layout';
import { withCore } from '../with-core';

export function outcome({ argument: id, flags, terminal }: Invocation): Promise<number> {
  return withCore(flags, async ({ record }) => {
    const { call } = await record.about(id);
    if (flags.json) terminal.json(call);
    else terminal.print(said(describeOutcome(call), terminal).join('\n'));
    return 0;
  });
}
