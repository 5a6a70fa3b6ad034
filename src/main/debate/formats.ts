import type { AnyEvent, AnySession, StoredSession } from '../../shared/debate/any-session';
import { bullBear } from './bull-bear/bull-bear';
import type { Format, StoredFormat } from './format';
import { importedAudit } from './harvest/audit/read';
import { harvest } from './harvest/harvest';
import { warRoom } from './war-room/war-room';

export const FORMATS = { 'bull-bear': bullBear, 'war-room': warRoom, harvest, imported: importedAudit };

/** Call its methods with the session that it was asked for. */
export function formatOf(session: AnySession): Format<AnySession, AnyEvent>;
export function formatOf(session: StoredSession): StoredFormat<StoredSession>;
export function formatOf({ format }: StoredSession): StoredFormat<StoredSession> {
  return FORMATS[format];
}
