import type { StoredEvent } from '../../shared/debate/any-session';
import { findingsIn } from '../../shared/debate/research';
import { modelNames } from '../../shared/debate/seats';
import type { Session } from '../../shared/debate/session';
import type { SessionSummary } from '../../shared/debate/session-views';
import { idsOf } from '../../shared/dossier/dossier';
import type { FollowUpView } from '../../shared/followup/api';
import type { Candle } from '../../shared/market';
import { assetTopic } from './followup/asset-topic';
import { isChangeable } from './followup/what-if/assume';
import { seatWeights } from './followup/what-if/reweigh';
import { hasRepeats, passagesIn, type AssetFormat } from './format';
import { seatGivenPanel } from './seating';

function summarise(session: Session, createdAt: string): SessionSummary {
  const { id, symbol, format, status, asOf, dossier, terms, verdict, rounds, jury, chair, challenge } =
    session;
  const spoke = [...rounds.flatMap(({ statements }) => statements), ...jury, challenge, chair].flatMap(
    (speaker) => speaker?.model ?? [],
  );
  return {
    id,
    symbol,
    name: dossier.instrument.name,
    format,
    status,
    createdAt,
    asOf,
    timeframe: dossier.timeframe,
    origin: dossier.origin.kind,
    models: [...new Set([...spoke, ...modelNames(terms.seating)])],
    verdict: verdict && {
      action: verdict.action,
      headline: verdict.headline,
      consensus: verdict.consensus,
      position: verdict.position,
      confidence: verdict.confidence,
      ...(verdict.odds !== undefined && { odds: verdict.odds, plan: verdict.plan }),
    },
    sampleGroup: terms.sample?.group ?? null,
    ...(terms.startedBy && { startedBy: terms.startedBy }),
    ...(terms.hypothetical && { hypothetical: terms.hypothetical }),
    ...(terms.withheld && { withheld: true }),
  };
}

function searchedText({
  verdict,
  research,
  chair,
  rounds,
  jury,
  challenge,
  dossier,
  terms,
}: Session): (string | undefined)[] {
  return [
    ...(terms.hypothetical?.changes ?? []),
    terms.roster && [terms.roster, ...terms.roster.roles].map(({ name }) => name).join(', '),
    dossier.question,
    ...passagesIn([
      verdict?.memo,
      verdict?.summary,
      findingsIn(research),
      !verdict && chair,
      rounds,
      jury,
      challenge,
    ]),
    ...(verdict?.warnings ?? []),
    ...dossier.analystNote,
    ...(dossier.news?.headlines.map(({ title, publisher }) => `${title} (${publisher})`) ?? []),
  ];
}

function changeable({ dossier, terms }: Session): FollowUpView['changeable'] {
  if (terms.hypothetical) return { refused: 'This is a what-if already; start from its original.' };
  return { facts: dossier.facts.filter(isChangeable), weights: seatWeights(terms) };
}

function faultIn({ jury, dossier, terms, asOf }: Session, candles: readonly Candle[]): string | null {
  if (hasRepeats(jury.map(({ agent }) => agent))) return 'a juror votes twice';
  if (hasRepeats(idsOf(dossier.facts))) return 'two facts have one id';
  if (candles.length === 0) return 'it has no candles';
  // A what-if moves the price on a bar that has not happened.
  if (terms.hypothetical) return null;
  const asOfMs = Date.parse(asOf);
  return candles.some(({ closedAt }) => closedAt > asOfMs)
    ? 'it has candles from after its as-of time'
    : null;
}

/** The events that both formats write in the same way. */
export const ASSET_EVENTS: readonly StoredEvent['type'][] = [
  'started',
  'rules-verdict',
  'headlines-scored',
  'researched',
  'looked-up',
  'challenged',
  'chaired',
];

/** What the formats that debate one asset have in common. */
export const ON_ONE_ASSET = {
  summarise,
  searchedText,
  seat: seatGivenPanel,
  topics: (session) => [assetTopic(session)],
  changeable,
  faultIn,
} satisfies Partial<AssetFormat>;
