import { describeTrend } from '../../../analysis/news/sentiment';
import type { Reading, ReadingRule, Specialist } from './specialist';

/** A mean sentiment below this is called mixed. It affects the wording, not the vote. */
const FAINT = 0.05;

const tone: ReadingRule = (facts) => {
  if (!facts.has('news.sentiment')) return null;
  const sentiment = facts.get('news.sentiment');
  const lean = Math.abs(sentiment) < FAINT ? 'mixed' : sentiment > 0 ? 'good' : 'bad';
  const isClear = facts.get('news.sentiment.low') > 0 || facts.get('news.sentiment.high') < 0;
  const noun = facts.get('news.count') === 1 ? 'headline' : 'headlines';
  return {
    name: `the ${lean} news`,
    contribution: sentiment * facts.get('news.reliability'),
    claim: facts.say(
      (q) =>
        `News sentiment is ${q.value('news.sentiment')} over ${q.value('news.count')} ${noun}, with a news reliability of ${q.value('news.reliability')}.`,
      'news.sentiment.low',
      'news.sentiment.high',
    ),
    why:
      lean === 'mixed'
        ? 'The coverage leans neither way.'
        : isClear
          ? `The lean toward ${lean} news is larger than the margin of error.`
          : 'The lean is within the margin of error, so a few more headlines could undo it.',
  };
};

const trend: ReadingRule = (facts, rules) => {
  if (!facts.has('news.trend')) return null;
  const { sign, tone: direction, risk } = describeTrend(facts.get('news.trend'), rules);
  return {
    name: `the ${direction} coverage`,
    contribution: sign * rules.newsTrendSignal,
    claim: facts.say(
      (q) =>
        `Recent news sentiment is ${q.value('news.sentiment.recent')}, and earlier news sentiment was ${q.value('news.sentiment.earlier')}.`,
      'news.trend',
    ),
    why: `The coverage is ${direction}, so the risk from news is ${risk}.`,
  };
};

/** The weightiest headline on each side. They are already in the mean, so they add nothing. */
const headlines: ReadingRule = (facts) => {
  const quotable = facts.dossier.facts.filter(({ id }) => id.startsWith('news.headline.'));
  const lead = facts.get('news.sentiment') < 0 ? -1 : 1;
  return [lead, -lead].flatMap((sign): Reading[] => {
    const headline = quotable.find(({ value }) => value * sign > 0);
    if (!headline) return [];
    // A headline's own quotation marks must not close ours.
    const title = headline.label.replaceAll(/["“”„«»「」]/g, "'");
    const day = facts.dossier.news?.headlines
      .find((story) => story.title === headline.label)
      ?.publishedAt.slice(0, 10);
    const kind = sign > 0 ? 'good' : 'bad';
    return [
      {
        name: `the weightiest ${kind} news`,
        contribution: 0,
        claim: facts.say(
          (q) => `The headline “${title}”${day ? ` of ${day}` : ''} scores ${q.value(headline.id)}.`,
        ),
        why: `No other ${kind} news counts for more.`,
      },
    ];
  });
};

export const news: Specialist = {
  mandate:
    'You judge the news: its tone, its trend and the headlines that count most. Sentiment runs from -1 to 1, and so does the score beside each headline.',
  rules: { tone, trend, headlines },
};
