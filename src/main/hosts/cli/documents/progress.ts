import type { Core } from '../../../app/core';
import type { Terminal } from '../terminal';

const STAGES = { fetching: 'Fetching', reading: 'Reading', indexing: 'Indexing' };
const QUIET_MS = 2000;

/** Names each document as its work begins, and says how far that has come when it is slow. */
export function showDocumentProgress({ documentLibrary, clock }: Core, terminal: Terminal): void {
  const named = new Set<string>();
  let shownMs = 0;
  documentLibrary.onProgress = ({ name, stage, share }) => {
    if (named.has(name) && clock.now() - shownMs < QUIET_MS) return;
    named.add(name);
    shownMs = clock.now();
    terminal.progress(`${STAGES[stage]} ${name}${share ? `: ${Math.round(share * 100)}%` : ''}`);
  };
}
