import { badInput } from '../../../../shared/errors';
import { DAY_MS } from '../../../../shared/time';
import { readDocument, writeDocument } from '../../web/documents';
import type { Runtime } from '../runtime';
import { KNOWN_VENUES, venueOf } from './venues';

interface Entry {
  id: string;
  name: string;
}

const DIRECTORY_KEY = 'exchanges';
const DIRECTORY_LIFE_MS = 30 * DAY_MS;

/** The usual exchanges first, then the rest by id. */
export async function listExchanges({ database, clock, offline, ccxt }: Runtime): Promise<Entry[]> {
  const cached = readDocument<Entry[]>(database, DIRECTORY_KEY);
  if (cached && (offline || clock.now() - cached.fetchedAt < DIRECTORY_LIFE_MS)) return cached.value;
  if (offline) return KNOWN_VENUES;
  const value = [...KNOWN_VENUES, ...(await ccxt.directory()).filter(({ id }) => !venueOf(id))];
  writeDocument(database, DIRECTORY_KEY, { value, fetchedAt: clock.now() });
  return value;
}

function knownName({ database }: Runtime, id: string): string | undefined {
  return (
    venueOf(id)?.name ??
    readDocument<string>(database, `name:${id}`)?.value ??
    readDocument<Entry[]>(database, DIRECTORY_KEY)?.value.find((entry) => entry.id === id)?.name
  );
}

export function exchangeName(runtime: Runtime, id: string): string {
  return knownName(runtime, id) ?? id;
}

/** Throws `badInput` unless the id names an exchange that offers candles. */
export async function checkExchange(runtime: Runtime, id: string): Promise<void> {
  if (knownName(runtime, id)) return;
  const examples = `choose one such as ${KNOWN_VENUES.map((venue) => venue.id).join(', ')}`;
  if (runtime.offline) throw badInput(`No exchange called "${id}" is known offline; ${examples}.`);
  const value = await runtime.ccxt.nameOf(id);
  if (!value) throw badInput(`No exchange called "${id}" offers candles; ${examples}.`);
  writeDocument(runtime.database, `name:${id}`, { value, fetchedAt: runtime.clock.now() });
}
