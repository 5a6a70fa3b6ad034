import type { Core } from '../../../src/main/app/core';
import { linesOf } from '../../../src/main/hosts/cli/render';
import { eventOutput } from '../../../src/main/hosts/cli/debate/output';
import { systemTerminal } from '../../../src/main/hosts/cli/terminal';
import type { SessionEvent } from '../../../src/shared/debate/events';

const squeezed = (text: string) => text.replace(/\s+/g, '');

/** What a debate's command printed beyond what its stored events tell. Empty when nothing shown was lost. */
export function lostFrom(stdout: string, { log, sessions }: Core) {
  const [session] = sessions.list();
  const events = (session ? log.events(session.id) : []) as SessionEvent[];
  const terminal = { ...systemTerminal(), paint: (text: string) => text };
  const told = squeezed(
    events.flatMap((event) => linesOf(eventOutput(event, log.read(session.id)), terminal)).join(''),
  );
  const shown = squeezed(stdout);
  // The closing lines of a finished debate come from no event.
  if (told.startsWith(shown) || (session?.status === 'done' && shown.startsWith(told))) return '';
  return shown.slice(shown.split('').findIndex((character, at) => character !== told[at]));
}
