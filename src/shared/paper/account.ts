import { z } from 'zod';
import { AUTO_FOLLOW } from '../choices';
import { regimeNameSchema } from '../dossier/dossier';
import { instrumentSchema } from '../market';
import { costsSchema } from '../record/costs';
import { timeframeSchema } from '../timeframe';
import { fillSchema, holdingSchema, tradeSchema } from './ledger';
import type { CurvePoint, Figures, WinRate } from './performance';
import { partsSchema, type Parts } from '../message-parts';

export const autoFollowSchema = z.enum(AUTO_FOLLOW);
export type AutoFollow = z.infer<typeof autoFollowSchema>;

export const paperAccountSchema = z.object({
  capital: z.string(),
  currency: z.string(),
  costs: costsSchema,
  startedAt: z.number(),
  /** Free to spend: what backs a short is not in it. */
  cash: z.string(),
  autoFollow: autoFollowSchema,
  autoFollowSince: z.number(),
});
export type PaperAccount = z.infer<typeof paperAccountSchema>;

/** A bar's close as it was once quoted. Comparing it with today's history shows later splits and dividends. */
export const basisSchema = z.object({ closedAt: z.number(), close: z.number() });
export type Basis = z.infer<typeof basisSchema>;

const listingSchema = z.object({
  instrument: instrumentSchema,
  exchange: z.string().nullable(),
  timeframe: timeframeSchema,
  /** Only where the prices come from files: the latest times and closes, by which a later file is known. */
  anchor: z.array(z.tuple([z.number(), z.number()])).optional(),
  /** Its prices are taken one for one in the account's currency, since no rate could be had when it was followed. */
  isAtPar: z.boolean().optional(),
});
export type PaperListing = z.infer<typeof listingSchema>;

/** `units` are what one unit of money bought at the asset's first fill, restated up to the last bar. */
export const paperHoldSchema = listingSchema.extend({ last: basisSchema, units: z.number() });
export type PaperHold = z.infer<typeof paperHoldSchema>;

export const paperAssetSchema = listingSchema.extend({
  holding: holdingSchema.nullable(),
  /** The last bar that has been traded through. */
  last: basisSchema,
  /** The holding's market value at that close, and what it adds to the equity; in the account's currency. */
  size: z.string(),
  worth: z.string(),
  /** All the cash that the asset has returned, less all that it has taken. */
  flow: z.string(),
  /** Why its prices are behind, as of the last attempt. */
  problem: z.string().nullable(),
  /** Of the problem. */
  parts: partsSchema.optional(),
  /** The latest stretch of this position for which the exchange had no bars. */
  gap: z.object({ from: z.number(), to: z.number() }).optional(),
});
export type PaperAsset = z.infer<typeof paperAssetSchema>;

export const paperOrderSchema = z.object({
  id: z.number(),
  symbol: z.string(),
  /** Null when the user closes a position. */
  sessionId: z.string().nullable(),
  status: z.enum(['pending', 'filled', 'unfilled', 'cancelled', 'refused']),
  placedAt: z.number(),
  direction: z.enum(['long', 'short', 'none']),
  /** Percent of the account's equity to hold. */
  share: z.number(),
  /** The share of a long that a weak SELL sells. Any other SELL sells all. */
  sellShare: z.number().optional(),
  stop: z.number().nullable(),
  target: z.number().nullable(),
  /** What the stop and the target are priced against. */
  basis: basisSchema.nullable(),
  regime: regimeNameSchema.nullable(),
  /** Why it was refused, or traded less than it asked. */
  note: z.string().nullable(),
});
export type PaperOrder = z.infer<typeof paperOrderSchema>;

/** `rate` is what one unit of the price was worth in the account's currency; null when they are the same. */
export const paperFillSchema = fillSchema.extend({
  symbol: z.string(),
  currency: z.string().nullable(),
  rate: z.string().nullable(),
});
export type PaperFill = z.infer<typeof paperFillSchema>;

export const paperTradeSchema = tradeSchema.extend({ symbol: z.string() });
export type PaperTrade = z.infer<typeof paperTradeSchema>;

export interface PaperPosition extends z.infer<typeof holdingSchema> {
  symbol: string;
  /** Of `price`, `stop` and `target`. */
  currency: string | null;
  price: number;
  pricedAt: number;
  value: string;
  /** So far, after the costs of entering. */
  profit: string;
  isClosing: boolean;
}

/** Times are in milliseconds and amounts are decimal strings. Lists are newest first. */
export interface PaperView extends PaperAccount {
  equity: string;
  figures: Figures;
  wins: WinRate;
  curve: CurvePoint[];
  /** The capital shared equally among the assets traded, each bought at its first fill. Empty before that. */
  buyAndHold: CurvePoint[];
  /** Some of its prices come from the user's files. */
  readsFiles: boolean;
  positions: PaperPosition[];
  pending: (PaperOrder & Pick<PaperAsset, 'timeframe'>)[];
  /** Orders that were refused, or traded less than they asked. */
  passedOver: PaperOrder[];
  fills: PaperFill[];
  trades: PaperTrade[];
  /** Prices that are stale or missing, in sentences. */
  problems: string[];
  /** The parts of the problems that the window words differently. */
  messages?: Parts[];
}

/** Where a verdict stands with the account. */
export interface Following {
  hasAccount: boolean;
  order: PaperOrder | null;
  /** Why it can't be followed now. */
  refusal: string | null;
}
