import type { Headline } from '../../../shared/dossier/news';
import type { Rules } from '../../../shared/settings/rules';
import { DAY_MS, isoTime } from '../../../shared/time';
import { rememberUpTo } from '../remember';
import { scoreHeadline } from './score-headline';
import { REMEMBERED_HEADLINES, wordsOf } from './terms';
import { credibilityOf, weightOf } from './weight';

/** A headline as a source gives it. */
export interface Report {
  title: string;
  publisher: string;
  publishedMs: number;
  knownMs: number;
  url?: string;
}

/** Reworded copies share this much of their words, and appear this close together. */
const LIKENESS = 0.75;
const COPIED_WITHIN_MS = 2 * DAY_MS;

interface Story {
  /** The most credible copy. */
  report: Report;
  firstMs: number;
  words: Set<string>;
  sign: number;
}

/** Some feeds end a title with " - Reuters". */
function withoutByline({ title, publisher }: Report): string {
  const byline = /\s[-–—|]\s([^-–—|]+)$/.exec(title);
  return byline?.[1]?.toLowerCase() === publisher.toLowerCase() ? title.slice(0, byline.index) : title;
}

/** "Shares rise" and "shares fall" may differ in one word, so copies must also lean the same way. */
function retells(copy: Story, story: Story): boolean {
  if (copy.sign !== story.sign) return false;
  let shared = 0;
  for (const word of copy.words) if (story.words.has(word)) shared++;
  return shared >= LIKENESS * (copy.words.size + story.words.size - shared);
}

const wordingOf = rememberUpTo(REMEMBERED_HEADLINES, (title: string) => {
  const words = wordsOf(title);
  return { wording: words.join(' '), words: new Set(words) };
});

const byText = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** One scored headline for each story, weightiest first: as old as its first copy, and as credible as its best. */
export function distinctStories(reports: readonly Report[], asOfMs: number, rules: Rules): Headline[] {
  const stories: Story[] = [];
  const byWording = new Map<string, Story>();
  const inOrder = reports
    .map((report) => ({ ...report, title: withoutByline(report) }))
    .sort((a, b) => a.publishedMs - b.publishedMs || byText(a.title + a.publisher, b.title + b.publisher));
  let recentFrom = 0;
  for (const report of inOrder) {
    const { wording, words } = wordingOf(report.title);
    const sign = Math.sign(scoreHeadline(report.title) ?? 0);
    const copy: Story = { report, firstMs: report.publishedMs, words, sign };
    while ((stories[recentFrom]?.firstMs ?? Infinity) < copy.firstMs - COPIED_WITHIN_MS) recentFrom++;
    const story = byWording.get(wording) ?? stories.slice(recentFrom).find((other) => retells(copy, other));
    byWording.set(wording, story ?? copy);
    if (!story) stories.push(copy);
    else if (credibilityOf(report.publisher, rules) > credibilityOf(story.report.publisher, rules))
      story.report = report;
  }
  return stories
    .map(({ report: { title, publisher, knownMs, url }, firstMs }): Headline => ({
      title,
      publisher,
      publishedAt: isoTime(firstMs),
      knownAt: isoTime(knownMs),
      listScore: scoreHeadline(title),
      modelScore: null,
      ...(url && { url }),
    }))
    .map((headline) => ({ headline, weight: weightOf(headline, asOfMs, rules) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ headline }) => headline);
}
