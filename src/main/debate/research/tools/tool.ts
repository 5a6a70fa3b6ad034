import type { Lookup } from '../../../../shared/debate/research';
import type { Session } from '../../../../shared/debate/session';
import type { Excerpt } from '../../../../shared/documents/document';
import type { Dossier, Fact } from '../../../../shared/dossier/dossier';
import type { Candle } from '../../../../shared/market';
import { FactSheet, type FactDraft, type Provenance } from '../../../dossier/fact-sheet';
import type { Services } from '../../../sources/services';

/** What the tools read. A source is asked only about the session's own asset, and never in a model's words. */
export interface ToolSources {
  services: Services;
  /** The session's own daily bars. */
  candles(): readonly Candle[];
  /** Awaited before each call, which may hold the thread for some milliseconds. */
  pause?: (() => Promise<void>) | undefined;
}

export interface ToolContext extends Pick<Session, 'dossier' | 'terms'>, ToolSources {
  /** The passages that the asker has been shown, which it is not given again. */
  seen: readonly Excerpt[];
}

/** The most useful comes first, since the end may be cut off. */
export type ToolResult = Partial<Pick<Lookup, 'excerpts' | 'facts' | 'note'>>;

export interface Tool {
  /** For a model: what it gives, and what its input looks like. */
  usage: string;
  /** Whether it is worth offering in this debate. */
  isOffered?(dossier: Dossier): boolean;
  run(input: string, context: ToolContext): ToolResult | Promise<ToolResult>;
}

/** Those that have a value and were known at the as-of time. */
export function factsFrom({ dossier }: ToolContext, from: Provenance, drafts: readonly FactDraft[]): Fact[] {
  const sheet = new FactSheet(dossier.instrument.currency, Date.parse(dossier.asOf));
  sheet.add(from, drafts);
  return sheet.facts;
}

export const factsUnder = ({ facts }: Dossier, prefix: string): Fact[] =>
  facts.filter(({ id }) => id.startsWith(prefix));

/** A what-if's candles end in one that it made up, which is left out. */
export function closedCandles({ candles, dossier }: ToolContext): Candle[] {
  const asOfMs = Date.parse(dossier.asOf);
  return candles().filter(({ closedAt, time }) => closedAt <= asOfMs && time !== dossier.supposed?.barTime);
}

export const NO_DAILY_BARS = { note: 'This debate has no daily prices.' };

export const onPricesTo = ({ closedAt }: Candle): Provenance => ({
  source: "the debate's prices, 1d bars",
  knownAtMs: closedAt,
});
