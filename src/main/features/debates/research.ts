import type { Terms } from '../../../shared/debate/events';
import type { DebateRequest } from '../../../shared/debate/request';
import { DEFAULT_FORMATS, modelNames, seatPanel, type FormatName } from '../../../shared/debate/seats';
import { SPECIALISTS, type SpecialistName } from '../../../shared/debate/war-room';
import { Decimal } from '../../../shared/decimal';
import type { Profile } from '../../../shared/dossier/desk';
import { indexFacts, type Dossier } from '../../../shared/dossier/dossier';
import { badInput } from '../../../shared/errors';
import type { AssetClass, MarketContext, Quote } from '../../../shared/market';
import { orInTerminal, say } from '../../../shared/message';
import { isTextbook } from '../../../shared/settings/rules';
import type { Settings } from '../../../shared/settings/settings';
import type { StudyAt } from '../../analysis/study';
import { isStaleAt } from '../../debate/constitution/vetoes';
import { FORMATS } from '../../debate/formats';
import type { SessionCandles } from '../../debate/sessions/session-log';
import { consult, type ConsultedDesk } from '../../dossier/desks/consult';
import { lacksData, type DeskRequest } from '../../dossier/desks/desk';
import { buildDossier, contextSheet, priceSheet, type Gathered } from '../../dossier/dossier';
import type { Subject } from '../../dossier/subject';
import { FactSheet } from '../../dossier/fact-sheet';
import { horizonFacts } from '../../dossier/horizon-facts';
import { checkLivePrice, newestBar } from '../../dossier/live-price';
import { addPositionFacts } from '../../dossier/position-facts';
import { loadProfile } from '../../sources/profile';
import type { Services } from '../../sources/services';
import { heldValue } from '../portfolio/held-value';
import { weighOthers } from '../portfolio/other-holdings';
import type { Portfolio } from '../portfolio/portfolio';
import { loadPrices, studyPrices, type StudiedPrices } from '../prices/load-prices';
import { isLargeFile } from '../prices/local-prices';
import type { Reader } from '../reader';

/** These desks read nothing but the candles. */
export const PRICE_DESKS: readonly SpecialistName[] = ['risk', 'trader'];

interface GatherOptions extends Pick<
  DeskRequest,
  'rules' | 'newsFile' | 'readNews' | 'maySpend' | 'forRules'
> {
  desks: readonly SpecialistName[];
  /** Why no source may be asked, if the caller has a reason of its own. */
  pricesOnly?: string;
}

/** Why nothing but the prices may be used; null when anything may. */
function whyPricesOnly({ origin, blind }: Subject): string | null {
  if (blind) return 'A blind debate has prices only.';
  return origin.kind === 'sample' ? 'The sample has prices only.' : null;
}

async function loadContext(
  subject: Subject,
  withheld: string | null,
  { markets }: Services,
): Promise<MarketContext> {
  if (withheld === null) return markets.context(subject.instrument, subject.origin.exchange, subject.asOfMs);
  const none = { missing: withheld };
  return { fearGreed: none, funding: none, openInterest: none, benchmark: none };
}

/** Asks every source side by side. The sample is never mixed with anything that is fetched or stored. */
export async function gather(
  subject: Subject,
  { desks, pricesOnly, ...options }: GatherOptions,
  services: Services,
): Promise<Gathered & Pick<MarketContext, 'benchmark'>> {
  const { instrument, asOfMs, daily } = subject;
  const withheld = pricesOnly ?? whyPricesOnly(subject);
  const prices = priceSheet(subject);
  const market = loadContext(subject, withheld, services);
  const context = market.then((loaded) => contextSheet(subject, loaded));
  let profile: Promise<Profile> | null = null;
  const request: DeskRequest = {
    ...subject,
    ...options,
    daily: 'missing' in daily ? null : daily,
    priceFacts: indexFacts(prices.facts),
    contextFacts: async () => indexFacts((await context).facts),
    profile: () => (profile ??= loadProfile(instrument, services)),
  };
  const ask = async (name: SpecialistName): Promise<ConsultedDesk> =>
    withheld !== null && !PRICE_DESKS.includes(name)
      ? { name, sheet: new FactSheet(null, asOfMs), ...lacksData(withheld) }
      : consult(name, request, services);
  const [consulted, contextFacts, horizon] = await Promise.all([
    Promise.all(desks.map(ask)),
    context,
    withheld === null
      ? horizonFacts(request, services.web, { withOptions: subject.live !== undefined })
      : null,
  ]);
  const { benchmark } = await market;
  return { prices, context: contextFacts, horizon, benchmark, desks: consulted, profile: await profile };
}

const HORIZON_DAYS: Record<AssetClass, number> = { crypto: 7, stock: 30 };

/** A dossier with the bars that it was built from. */
export interface Research extends Pick<Terms, 'holding' | 'exchangeRate'> {
  dossier: Dossier;
  bars: StudyAt;
  daily: StudyAt | null;
  benchmark: MarketContext['benchmark'];
  horizonDays: number;
  format: FormatName;
  /** The value already held: as given, else from the stored portfolio. */
  held: string | null;
  /** No date was asked for, and the prices had ended long before now. */
  oldPrices?: boolean;
}

export function candlesOf({ bars, daily }: Research): SessionCandles {
  return { bars: bars.candles, daily: daily?.candles ?? null };
}

interface ResearchParts extends Pick<Subject, 'factsOnly'> {
  services: Services;
  /** Asked what is held, when the request does not say. */
  portfolio?: Portfolio;
  /** Reads a large file off this thread. */
  reader?: Reader;
  settings: Settings;
  /** Whether a source that charges may be asked. */
  maySpend: boolean;
  /** In place of all of them. */
  desks?: readonly SpecialistName[];
  /** Only rule agents will debate, so the desks and sources that can't change their votes are not asked. */
  forRules?: boolean;
  readNews?: DeskRequest['readNews'];
  /** No trade is planned, so neither the live price nor the options are asked for. */
  closesOnly?: boolean;
  /** A live price that the caller has just seen, which may be newer than the one in the cache. */
  quote?: Quote | null;
}

function requireCapital({ held }: DebateRequest, capital: string | null): void {
  if (held === undefined || capital !== null) return;
  throw badInput(
    say`A holding is weighed against your capital; enter your capital in Settings${orInTerminal('--capital')}.`,
  );
}

/** The as-of time moves on to when the last trade was fetched, so that the trade is not later than it. */
async function withLivePrice(
  prices: StudiedPrices,
  { services, settings, quote }: ResearchParts,
): Promise<StudiedPrices> {
  // A plan starts from the live price, which would move the textbook's stop and target.
  if (isTextbook(settings.rules))
    return { ...prices, live: { missing: 'The textbook rules use closed bars only.' } };
  const { markets, web } = services;
  const last = await markets.lastTrade(prices.instrument, prices.origin);
  const trade = quote && 'at' in last && Date.parse(quote.at) >= Date.parse(last.at) ? quote : last;
  const now = { ...prices, asOfMs: Math.max(prices.asOfMs, web.clock.now()) };
  return { ...now, live: checkLivePrice(trade, now) };
}

/** Gathers all that is knowable at the request's as-of time, and freezes it. */
export async function research(request: DebateRequest, parts: ResearchParts): Promise<Research> {
  const { services, settings } = parts;
  requireCapital(request, request.capital ?? settings.account.capital);
  const nowMs = services.web.clock.now();
  const inWorker = parts.reader?.runIf(isLargeFile(request.file), 'studyFile', { request, nowMs });
  const closed = inWorker ? await inWorker : studyPrices(await loadPrices(request, services.markets, nowMs));
  const isLocal = Boolean(request.file ?? request.sample);
  const isLive = request.asOf === undefined && !isLocal && !services.web.offline && !parts.closesOnly;
  const prices = isLive ? await withLivePrice(closed, parts) : closed;
  const [file, symbol] = [request.news, prices.instrument.symbol];
  const readNews: DeskRequest['readNews'] =
    file && ((span) => parts.reader?.runIf(isLargeFile(file), 'readNews', { file, symbol, span }) ?? null);
  const found = await researchOn(prices, request, { readNews, ...parts });
  // A file is debated as of its own last bar, so nothing else would show its age.
  const isOwnDate = request.asOf === undefined && isLocal;
  return { ...found, oldPrices: isOwnDate && isStaleAt(found.dossier, settings.rules, nowMs) };
}

/** What `startingPrice` will read from the dossier, which is built only once the holding has been valued. */
function startingPriceOf({ live, bars, daily }: StudiedPrices): number {
  return live && 'price' in live ? live.price : newestBar({ bars, daily }).close;
}

/** The same on prices that are already at hand, as of their time. */
export async function researchOn(
  prices: StudiedPrices,
  request: DebateRequest,
  {
    services,
    portfolio,
    settings,
    maySpend,
    desks,
    readNews,
    factsOnly,
    forRules = factsOnly,
  }: ResearchParts,
): Promise<Research> {
  const { instrument, origin, asOfMs, bars } = prices;
  const capital = request.capital ?? settings.account.capital;
  const daily = 'missing' in prices.daily ? null : prices.daily;
  const horizonDays = request.horizonDays ?? HORIZON_DAYS[instrument.assetClass];
  const format =
    request.format ?? (request.roster === undefined ? DEFAULT_FORMATS[instrument.assetClass] : 'war-room');
  const {
    value: held,
    note,
    others: elsewhere = [],
    ...account
  } = await heldValue(
    {
      ...settings.account,
      capital,
      instrument,
      close: startingPriceOf(prices),
      asOfMs,
      held: request.held,
      profile: request.taxProfile,
      fileBars: origin.kind === 'file' ? daily?.candles : undefined,
      withOthers: !forRules,
    },
    origin.kind === 'sample' ? undefined : portfolio,
    services.markets,
  );
  const subject: Subject = {
    ...prices,
    notes: note ? [...prices.notes, note] : prices.notes,
    horizonDays,
    factsOnly,
    heldShare:
      held === null || capital === null ? null : new Decimal(held).times(100).div(capital).toNumber(),
    heldSource: note ? 'your portfolio' : undefined,
  };
  const { rules } = settings;
  const readByRules = FORMATS[format].desks;
  // The one source that charges is the Sentiment desk's.
  const isSentimentRead =
    readByRules.includes('sentiment') ||
    modelNames(seatPanel(request.panel ?? settings.panel, format)).length > 0;
  const gathered = await gather(
    subject,
    {
      desks: desks ?? (forRules ? readByRules : SPECIALISTS),
      rules,
      newsFile: request.news,
      readNews,
      forRules,
      maySpend: maySpend && isSentimentRead,
    },
    services,
  );
  if (portfolio) {
    const { database } = services.web;
    const { currency } = settings.account;
    const others = await weighOthers(elsewhere, {
      asOfMs,
      capital,
      currency,
      database,
      cached: portfolio.cached,
    });
    addPositionFacts(gathered.prices, subject, {
      holding: account.holding,
      others,
      profile: gathered.profile,
    });
  }
  const news = gathered.desks.find(({ name }) => name === 'news')?.news;
  const dossier = {
    ...buildDossier(subject, gathered, rules),
    ...(news && { news }),
    ...(note && { holdingNote: note }),
    ...(request.question && { question: request.question }),
  };
  return { dossier, bars, daily, benchmark: gathered.benchmark, horizonDays, format, held, ...account };
}
