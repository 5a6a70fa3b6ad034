import { z } from 'zod';

const scoreSchema = z.number().min(-1).max(1);

/** One story. Its title and publisher are someone else's text. */
export const headlineSchema = z.object({
  title: z.string(),
  publisher: z.string(),
  /** Its age counts from here. */
  publishedAt: z.iso.datetime(),
  knownAt: z.iso.datetime(),
  /** Null when the word list can't read its script. */
  listScore: scoreSchema.nullable(),
  /** Null unless a model scored it. */
  modelScore: scoreSchema.nullable(),
  /** Its page, if its feed gave one. */
  url: z.string().optional(),
});
export type Headline = z.infer<typeof headlineSchema>;

/** A model's scores, one for each of a dossier's headlines; null where it gave none. */
export const modelScoresSchema = z.object({
  /** The model with its address: one name can mean two models on two servers. */
  scorer: z.string(),
  scores: z.array(scoreSchema.nullable()),
});

export const newsSchema = z.object({
  /** Where the headlines came from, for the facts' source. */
  origin: z.string(),
  /** Weightiest first, with copies left out. Last come a few that are too old to count, from the days of large moves. */
  headlines: z.array(headlineSchema),
  /** The model whose scores are in use; null for the word list alone. */
  scoredBy: z.string().nullable(),
  /** What the seat's model said of these headlines in earlier debates. It counts only once the scoring step has run. */
  recalled: modelScoresSchema.optional(),
});
export type News = z.infer<typeof newsSchema>;

/** How the scoring step of a war room went. The note also stands among the dossier's notes. */
export const scoringSchema = z.object({ status: z.enum(['done', 'failed']), note: z.string().nullable() });
export type Scoring = z.infer<typeof scoringSchema>;

/** An RSS or Atom feed of the user's. `{symbol}` in its address stands for the asset's symbol. */
export const newsFeedSchema = z.object({
  name: z.string().trim().min(1, 'A feed needs a name').max(60),
  url: z
    .url({ protocol: /^https?$/, error: "A feed's address starts with http:// or https://" })
    .max(2000)
    .refine((url) => !/^[^/]*\/\/[^/?]*[{@]/.test(url), "A feed's host can't hold {symbol} or a password"),
});
export type NewsFeed = z.infer<typeof newsFeedSchema>;
