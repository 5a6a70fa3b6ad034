import type { StoredSession } from '../../../../shared/debate/any-session';
import { FORMAT_NAMES } from '../../../../shared/debate/seats';
import type { SessionSummary } from '../../../../shared/debate/session-views';
import type { FollowUp } from '../../../../shared/followup/follow-up';
import type { Journal } from '../../../../shared/library/journal';
import { passagesIn } from '../../../debate/format';
import { formatOf } from '../../../debate/formats';

/** A debate, and what was asked of it afterwards. */
export interface Spoken {
  session: StoredSession;
  followUps: FollowUp[];
}

/** What a search looks through, one passage to a line. The user's own words come first, for the snippet. */
export function searchedText(summary: SessionSummary, journal: Journal, stored: Spoken | null): string {
  const { id, symbol, name, verdict, plan, format, asOf, models } = summary;
  const passages = [
    journal.tags.join(', '),
    journal.did,
    journal.note,
    `${symbol} ${name ?? ''}`,
    verdict?.headline ?? plan,
    ...(stored
      ? [...formatOf(stored.session).searchedText(stored.session), ...passagesIn(stored.followUps)]
      : []),
    [FORMAT_NAMES[format], asOf.slice(0, 10), ...models, id].join(', '),
  ];
  const lines = passages.map((passage) => passage?.normalize('NFC').replace(/\s+/g, ' ').trim());
  return [...new Set(lines)].filter(Boolean).join('\n');
}
