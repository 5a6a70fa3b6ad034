import PQueue from 'p-queue';
import type { LibraryDocument } from '../../../shared/documents/document';
import type { Dossier } from '../../../shared/dossier/dossier';
import type { Headline } from '../../../shared/dossier/news';
import { RostrumError } from '../../../shared/errors';
import { plural } from '../../../shared/figures';
import type { Instrument } from '../../../shared/market';
import { joined, say, withAsides, type Message } from '../../../shared/message';
import { TOP_HEADLINES } from '../../../shared/settings/sources';
import { DAY_MS, HOUR_MS, isoTime } from '../../../shared/time';
import { distinctStories } from '../../analysis/news/stories';
import { missingOf, type Gap } from '../../dossier/fact-sheet';
import { sharing } from '../../platform/queues';
import { SEC_NAME } from '../../sources/company/sec/edgar';
import { fetchArticle } from '../../sources/documents/fetch/article';
import { listFilings } from '../../sources/documents/fetch/filings';
import { librarySymbol } from '../../sources/documents/library-symbol';
import { isAlsoStock } from '../../sources/markets/coins';
import { YAHOO, readSymbol } from '../../sources/markets/spelling';
import { withLinks } from '../../sources/news/archive';
import { loadHeadlines } from '../../sources/news/headlines';
import { readDocument, writeDocument } from '../../sources/web/documents';
import { SourceFailure, TooSlow, sentenceOf } from '../../sources/web/failure';
import { withDeadline } from '../../sources/web/sender';
import type { Foundation } from '../foundation';
import type { DocumentLibrary } from './document-library';
import type { NewDocument } from './jobs';

interface Wanted {
  instrument: Instrument;
  asOfMs: number;
  /** Weightiest first. */
  headlines: readonly Headline[];
}

/** A document that the library should have. `get` fails with `Withheld`, or a `SourceFailure` of the SEC. */
interface Download {
  url: string;
  name: string;
  get(): Promise<NewDocument>;
}

/** An article's site gave no page, for the reason in the message. */
class Withheld extends RostrumError {}

/** By address: why a document could not be had, and when. */
type Failures = Record<string, { why: Message; atMs: number }>;

interface Fill {
  symbol: string;
  /** A failure is not tried again for this long. */
  restMs: number;
}

const FILINGS_GAP = 'Some filings from the SEC';
const ARTICLES_GAP = 'Some articles behind the headlines';

const DEBATE_DEADLINE_MS = 30_000;
const REST_MS = HOUR_MS;
const DOWNLOADS_AT_ONCE = 5;
const ARTICLE_LIFE_MS = 90 * DAY_MS;
const MOST_ARTICLES = 30;

const TOO_SLOW = 'Not all could be fetched and read in time. A later debate will have the rest.';

/** Brings the library up to date with the SEC's filings, and with the articles behind the top headlines. */
export class DocumentFetcher {
  private readonly share = sharing();
  /** For all debates together, since a download is held in memory until it has been read. */
  private readonly queues = {
    filings: new PQueue({ concurrency: DOWNLOADS_AT_ONCE }),
    articles: new PQueue({ concurrency: DOWNLOADS_AT_ONCE }),
  };

  constructor(
    private readonly parts: Foundation,
    private readonly library: DocumentLibrary,
  ) {}

  /** Gives the dossier back with what could not be had among its gaps. What misses the deadline goes on, and serves the next debate. */
  async beforeDebate(dossier: Dossier): Promise<Dossier> {
    const { instrument, asOf, news, missing, messages = [] } = dossier;
    const { clock, web } = this.parts;
    if (web.offline) return dossier;
    const inTime = (work: Promise<Message[]>): Promise<Message[]> =>
      withDeadline(clock, DEBATE_DEADLINE_MS, work).catch((error: unknown) => {
        if (error instanceof TooSlow) return [TOO_SLOW];
        throw error;
      });
    const wanted = { instrument, asOfMs: Date.parse(asOf), headlines: news?.headlines ?? [] };
    const gaps = await this.fill(wanted, REST_MS, inTime);
    return {
      ...dossier,
      missing: [...missing, ...gaps.map(missingOf)],
      messages: withAsides([...messages, ...gaps.map(({ why }) => why)]),
    };
  }

  /** On the user's own request: it waits for everything, and tries again what failed before. */
  async latest(typed: string): Promise<Gap[]> {
    const { clock, settings } = this.parts;
    const [symbol, asOfMs, { rules, sources }] = [librarySymbol(typed), clock.now(), settings.get()];
    const assetClass =
      readSymbol(symbol, isAlsoStock(symbol) ? YAHOO : undefined).kind === 'pair' ? 'crypto' : 'stock';
    const instrument: Instrument = { symbol, name: null, assetClass, currency: null };
    const span = { fromMs: asOfMs - rules.newsDays * DAY_MS, asOfMs };
    const news = sources.fetchArticles ? await loadHeadlines(instrument, span, this.parts.services()) : null;
    const headlines = distinctStories(news?.reports ?? [], asOfMs, rules);
    const gaps = await this.fill({ instrument, asOfMs, headlines }, 0, (work) => work);
    return headlines.length > 0 ? gaps : [...gaps, ...(news?.missing ?? [])];
  }

  private async fill(
    wanted: Wanted,
    restMs: number,
    wait: (work: Promise<Message[]>) => Promise<Message[]>,
  ): Promise<Gap[]> {
    const fill = { symbol: librarySymbol(wanted.instrument.symbol), restMs };
    const [filings, articles] = await Promise.all([
      wait(this.filings(wanted, fill)),
      wait(this.articles(wanted, fill)),
    ]);
    return Object.entries({ [FILINGS_GAP]: filings, [ARTICLES_GAP]: articles }).flatMap(([what, reasons]) =>
      reasons.length > 0 ? { what, why: joined(reasons) } : [],
    );
  }

  private async filings({ instrument, asOfMs }: Wanted, fill: Fill): Promise<Message[]> {
    const { symbol } = fill;
    const { filings, missing } = await listFilings({ ...instrument, symbol }, asOfMs, this.parts.services());
    const downloads = filings.map(({ url, name, title, kind, form, knownAtMs, fetch }): Download => ({
      url,
      name: title,
      get: async () => ({
        file: { name, base64: '', bytes: await fetch() },
        meta: { symbol, kind, origin: 'sec', source: form, url, knownAt: isoTime(knownAtMs) },
        untitled: title,
      }),
    }));
    return [...missing, ...(await this.download(downloads, fill, this.queues.filings))];
  }

  private async articles({ headlines, asOfMs }: Wanted, fill: Fill): Promise<Message[]> {
    const { clock, database, documents, web } = this.parts;
    const services = this.parts.services();
    const [oldestMs, isPresent] = [clock.now() - ARTICLE_LIFE_MS, web.isPresent(asOfMs)];
    const top = (services.settings.fetchArticles ? headlines : [])
      .slice(0, TOP_HEADLINES)
      .filter(({ publishedAt }) => Date.parse(publishedAt) > oldestMs);
    const downloads = withLinks(database, top).map(
      ({ url, title, publisher, publishedAt, knownAt }): Download => ({
        url,
        name: title,
        async get() {
          const article = await fetchArticle(url, services);
          if ('missing' in article) throw new Withheld('unavailable', article.missing);
          const knownMs = Math.max(Date.parse(knownAt), article.changedAtMs);
          return {
            file: { name: 'article.html', base64: '', bytes: article.bytes },
            meta: {
              symbol: fill.symbol,
              title,
              kind: 'article',
              origin: 'web',
              source: publisher,
              url: article.url,
              // A debate about the present fetches a moment after its as-of time.
              knownAt: isoTime(isPresent ? Math.min(knownMs, asOfMs) : knownMs),
              day: publishedAt.slice(0, 10),
            },
          };
        },
      }),
    );
    const reasons = await this.download(downloads, fill, this.queues.articles);
    const outdated = this.library.isClosed ? [] : outdatedArticles(documents.list(), oldestMs);
    // If this fails, the next debate prunes them.
    if (outdated.length > 0) await this.library.removeAll(outdated).catch(() => {});
    return reasons;
  }

  /** Fetches those that the library never had, and says why any are still missing. */
  private async download(downloads: readonly Download[], fill: Fill, queue: PQueue): Promise<Message[]> {
    const outcomes = await Promise.all(
      downloads.map((one) => {
        const key = `${fill.symbol} ${one.url}`;
        if (this.library.isClosed || this.parts.documents.has(key)) return null;
        return this.share(key, () => queue.add(() => this.downloadOne(key, one, fill)));
      }),
    );
    const failed = outcomes.filter((why) => why !== null);
    if (failed.length === 0) return [];
    const count = `${failed.length} of ${plural(downloads.length, 'document')} could not be read.`;
    return [say`${count} ${joined(failed)}`];
  }

  private async downloadOne(
    key: string,
    { url, name, get }: Download,
    { symbol, restMs }: Fill,
  ): Promise<Message | null> {
    const { clock, database, longWrites } = this.parts;
    if (this.library.isClosed) return null;
    const failuresKey = `documents:failures:${symbol}`;
    const failures = (): Failures => readDocument<Failures>(database, failuresKey)?.value ?? {};
    const earlier = failures()[url];
    if (earlier && clock.now() - earlier.atMs < restMs) return earlier.why;
    try {
      await this.library.keep({ symbol, name, stage: 'fetching', share: null }, async () => {
        const document = await get();
        return { ...document, meta: { ...document.meta, key } };
      });
      return null;
    } catch (error) {
      await longWrites.over();
      if (this.library.isClosed) return null;
      const [why, atMs] = [reasonOf(error), clock.now()];
      const recent = Object.entries(failures()).filter(([, failure]) => atMs - failure.atMs < REST_MS);
      const value: Failures = { ...Object.fromEntries(recent), [url]: { why, atMs } };
      writeDocument(database, failuresKey, { value, fetchedAt: atMs });
      return why;
    }
  }
}

/** A reader's refusal advises someone who chose the file, and may repeat a page's words, so it is not passed on. */
function reasonOf(error: unknown): Message {
  if (error instanceof Withheld) return error.parts;
  return error instanceof SourceFailure
    ? sentenceOf(SEC_NAME, error)
    : 'What was sent has no text that Rostrum can read.';
}

function outdatedArticles(newestFirst: readonly LibraryDocument[], oldestMs: number): string[] {
  const fetched = newestFirst.filter(({ origin }) => origin === 'web');
  return [...Map.groupBy(fetched, ({ symbol }) => symbol).values()].flatMap((articles) =>
    articles.flatMap(({ id, knownAt }, at) =>
      at >= MOST_ARTICLES || Date.parse(knownAt) < oldestMs ? id : [],
    ),
  );
}
