import type { Block } from '../read/parsed-document';
import { termsOf } from './terms';

/** Parts that most reports have. They are known by their form, since a question seldom has their words. */
export type Landmark = keyof typeof SIGNS;

interface Place {
  section: string;
  /** A table's caption, column heads and the subheading above it. Empty for prose. */
  caption: string;
  /** The same, with its rows. */
  table: string;
}

const isOfSales = ({ table }: Place): boolean => /\b(sales|revenues?)\b/i.test(table);

const SIGNS = {
  business: ({ section }) =>
    /^item (1\W+business|4\W+information on the company)( › (general|.*overview|introduction|(about|our|the) (company|business|us)|who we are|what we (do|offer)|description of.*|.*history))?$/i.test(
      section,
    ),
  segments: (place) => isOfSales(place) && /segment/i.test(place.caption),
  products: (place) =>
    isOfSales(place) &&
    /disaggregat|\bby .{0,30}(product|category|type|source|market|franchise)|(revenue|product|merchandise|sales) (category|mix)|groups of similar/i.test(
      place.caption,
    ),
  geography: (place) =>
    isOfSales(place) &&
    (/geograph|by (region|country)/i.test(place.caption) ||
      (/^(united states|u\.s\.|americas|north america)/im.test(place.table) &&
        /^(international|europe|emea|other countries|rest of)/im.test(place.table))),
  lawsuits: ({ section }) =>
    /legal (proceedings|matters)|litigation/i.test(section) && !/risk factors/i.test(section),
  outlook: ({ section }) =>
    /\b(outlook|guidance|financial targets)\b[^›]{0,30}$/i.test(section) && !/accounting/i.test(section),
  event: ({ section }) => /^item [1-8]\.0\d/i.test(section),
} satisfies Record<string, (place: Place) => boolean>;

/** No text has such a term. */
export const landmarkTerm = (landmark: string): string => `#${landmark}`;

/** A section can carry the units of its figures, which are not its subject. */
export const sectionTerms = (section: string | null): string[] =>
  termsOf(section?.replace(/\([^()]*(?:millions|thousands)[^()]*\)/gi, '') ?? '');

export function landmarkTerms({ section, heading, passages }: Omit<Block, 'page'>): string[] {
  const caption = heading === null ? '' : `${section?.split(' › ').slice(-2).join(' ')} ${heading}`;
  const place = { section: section ?? '', caption, table: caption && [heading, ...passages].join('\n') };
  return Object.entries(SIGNS).flatMap(([landmark, isAt]) => (isAt(place) ? landmarkTerm(landmark) : []));
}
