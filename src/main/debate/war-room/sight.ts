import { idsOf, type Dossier } from '../../../shared/dossier/dossier';
import type { Role, Roster } from '../../../shared/roles/role';
import { roleAt } from '../../../shared/roles/roster';
import type { SpecialistName } from '../../../shared/debate/war-room';
import type { Highlight } from '../../../shared/documents/document';
import { joined, type Message } from '../../../shared/message';
import { messageIn } from '../../../shared/old-sentences';
import { hasLatestResults } from '../../dossier/documents/latest-reports';

export const hasData = ({ desks }: Pick<Dossier, 'desks'>, desk: SpecialistName): boolean =>
  desks[desk]?.abstains === null;

/** A model in the Analyst's seat can judge a company by its latest results alone. The rule agent only quotes them. */
export function readsResults(
  dossier: Pick<Dossier, 'reading' | 'asOf'>,
  seat: string,
  isModel: boolean,
): boolean {
  return seat === 'analyst' && isModel && hasLatestResults(dossier);
}

export const onResults = (reading: Dossier['reading']): Highlight[] =>
  reading?.highlights.filter(({ topic }) => ['outlook', 'results', 'margins'].includes(topic)) ?? [];

/** The close and the horizon state the question, so every role is shown them. */
export const FACTS_OF_EVERY_ROLE = ['price.close', 'horizon'];
const PRICE_CHANGES = ['change.1d', 'change.7d', 'change.30d'];

export const desksOf = ({ sees }: Role): SpecialistName[] => sees.filter((group) => group !== 'prices');

/** The ids of a role's own facts. A desk that abstains shows it nothing. */
export function factsSeenBy(role: Role, dossier: Pick<Dossier, 'desks' | 'facts'>): string[] {
  const seen = new Set([
    ...(role.sees.includes('prices') ? PRICE_CHANGES : []),
    ...desksOf(role).flatMap((desk) => (hasData(dossier, desk) && dossier.desks[desk]?.facts) || []),
  ]);
  return idsOf(dossier.facts).filter((id) => seen.has(id) && !FACTS_OF_EVERY_ROLE.includes(id));
}

type Seen = Pick<Dossier, 'desks' | 'facts' | 'messages'>;
type Abstention = { reason: Message; relevant: boolean };

function deskAbstention(desk: string, dossier: Seen): Abstention | null {
  const abstains = dossier.desks[desk]?.abstains;
  return abstains ? { ...abstains, reason: messageIn(dossier, abstains.reason) } : null;
}

function roleAbstention(role: Role, dossier: Seen): Abstention | null {
  if (factsSeenBy(role, dossier).length > 0) return null;
  const desks = desksOf(role).flatMap((desk) => deskAbstention(desk, dossier) ?? []);
  return {
    reason: joined(['None of the facts that it sees is available.', ...desks.map(({ reason }) => reason)]),
    relevant: role.sees.includes('prices') || desks.some(({ relevant }) => relevant),
  };
}

/** Null when the seat has something to go on. */
export function abstentionAt(seat: string, dossier: Seen, roster?: Roster): Abstention | null {
  const role = roleAt(seat, roster);
  return role ? roleAbstention(role, dossier) : deskAbstention(seat, dossier);
}
