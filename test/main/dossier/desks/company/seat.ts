import { study, studyAt } from '../../../../../src/main/analysis/study';
import { openByRules, readingsOf } from '../../../../../src/main/debate/war-room/rule-specialist';
import { createChecker } from '../../../../../src/main/dossier/check/check-text';
import { consult } from '../../../../../src/main/dossier/desks/consult';
import { buildDossier, priceSheet } from '../../../../../src/main/dossier/dossier';
import { FactSheet } from '../../../../../src/main/dossier/fact-sheet';
import { loadProfile } from '../../../../../src/main/sources/profile';
import { indexFacts } from '../../../../../src/shared/dossier/dossier';
import { TEXTBOOK_RULES as rules } from '../../../../support/textbook';
import { DAY_MS } from '../../../../../src/shared/time';
import { textOf } from '../../../../../src/shared/message';
import { rig } from '../../../sources/company/rig';

export const CONTACT = 'trader@example.com';

export interface Question {
  symbol?: string;
  asOf?: string;
  /** Turns Yahoo's history into that of a price file. */
  file?: (history) => object;
  offline?: boolean;
}

/** One seat, from its sources to its opening vote, on the stand-ins. */
export async function seatOn(
  seat,
  { contact = CONTACT, ...options }: Parameters<typeof rig>[0] & { contact?: string } = {},
) {
  const parts = await rig(options);
  parts.services.settings.secContact = contact;

  async function ask({ symbol = 'NVDA', asOf, file, offline }: Question = {}) {
    const services = offline ? parts.offline() : parts.services;
    const asOfMs = asOf ? Date.parse(asOf) + DAY_MS - 1 : parts.clock.now();
    const loaded = await services.markets.history({ symbol, timeframe: '1d', asOfMs });
    const origin = file ? ({ ...loaded.origin, kind: 'file' } as const) : loaded.origin;
    const { instrument, candles } = { ...loaded, ...file?.(loaded) };
    const bars = studyAt(study(candles, '1d'), asOfMs);
    const subject = {
      instrument,
      origin,
      asOfMs,
      bars,
      daily: bars,
      notes: [],
      horizonDays: 30,
      heldShare: null,
    };
    const prices = priceSheet(subject);
    const inquiry = {
      ...subject,
      rules,
      priceFacts: indexFacts(prices.facts),
      contextFacts: async () => indexFacts([]),
      profile: () => loadProfile(instrument, services),
      newsFile: undefined,
      maySpend: false,
    };
    const consulted = await consult(seat, inquiry, services);
    const gathered = { prices, context: new FactSheet(null, asOfMs), desks: [consulted], profile: null };
    const dossier = buildDossier(subject, gathered, rules);
    const opening = openByRules(readingsOf(seat, dossier, rules), rules);
    const check = createChecker(dossier);
    const { facts, missing } = consulted.sheet;
    return {
      dossier,
      ...dossier.desks[seat],
      ...opening,
      close: bars.last.close,
      values: Object.fromEntries(facts.map(({ id, value }) => [id, value])),
      sources: Object.fromEntries(facts.map(({ id, source }) => [id, source])),
      missing: Object.fromEntries(missing.map(({ what, why }) => [what, textOf(why)])),
      /** The sentences that the figure check objects to. */
      doubted: opening.points.map(check).filter((point) => !['verified', 'no-figure'].includes(point.check)),
    };
  }
  return { ...parts, ask };
}

/** A stand-in's answer with a change made to it. */
export const edited =
  (service, pathPart: string, change: (body) => void) =>
  (world, path, ...rest) => {
    const reply = path.includes(pathPart) ? service(world, path, ...rest) : undefined;
    if (reply && !reply.status) change(reply.body);
    return reply;
  };

export const FAULTS = [
  ['block', 'has blocked the request'],
  ['throttle', 'is limiting requests'],
  ['malformed', 'sent a reply that Rostrum cannot read'],
] as const;
