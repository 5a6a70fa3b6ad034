import { moodLean } from '../../../analysis/crowd';
import type { ReadingRule, Specialist } from './specialist';

/** In points of a coin's maximum supply. */
const MOSTLY_ISSUED = 80;

const fearAndGreed: ReadingRule = (facts, rules) => {
  if (!facts.has('fear_greed')) return null;
  const index = facts.get('fear_greed');
  const sign = index < rules.extremeFear ? 1 : index > rules.extremeGreed ? -1 : 0;
  const [mood, done] = sign > 0 ? ['fear', 'sold'] : ['greed', 'bought'];
  const level = sign === 0 ? 'short of either extreme' : `which is extreme ${mood}`;
  return {
    name: sign === 0 ? "the market's mood" : `the market's extreme ${mood}`,
    contribution: sign * rules.contrarianSignal,
    claim: facts.say((q) => `Fear & Greed stands at ${q.value('fear_greed')}, ${level}.`),
    why:
      sign === 0
        ? 'Only an extreme gives me a crowd to lean against.'
        : `When nearly everyone has already ${done}, few are left to push further.`,
  };
};

const moodOn =
  (forum: string, id: string, signal: 'stocktwitsMoodSignal' | 'xMoodSignal'): ReadingRule =>
  (facts, rules) => {
    const [usual, authors] = [`${id}.usual`, `${id}.authors`];
    if (!facts.has(id, usual, authors)) return null;
    const lean = moodLean(facts.get(id), facts.get(usual), facts.get(authors), rules);
    const isAssumed = facts.dossier.facts.some((fact) => fact.id === usual && fact.assumed);
    const tone = lean > 0 ? 'more' : 'less';
    return {
      name: lean === 0 ? `the mood on ${forum}` : `the ${lean > 0 ? 'high' : 'low'} spirits on ${forum}`,
      contribution: lean * rules[signal],
      claim: facts.say(
        (q) =>
          `${forum} mood is ${q.value(id)}, from ${q.value(authors)} authors; the usual ${forum} mood is ${isAssumed ? 'assumed to be ' : ''}${q.value(usual)}.`,
        `${id}.span`,
      ),
      why:
        lean === 0
          ? "In a sample of this size, that is no real change from the crowd's habit."
          : `Those who follow it are clearly ${tone} hopeful than is their habit.`,
    };
  };

const attention: ReadingRule = (facts) => {
  if (!facts.has('mentions')) return null;
  const volume = facts.has('daily.volume.ratio') ? 'daily.volume.ratio' : 'volume.ratio';
  const isMeme = facts.dossier.desks.sentiment?.cautions.some(({ halvesSize }) => halvesSize) ?? false;
  const claim = facts.say((q) => {
    const before = facts.has('mentions.before')
      ? `, against ${q.value('mentions.before')} the day before`
      : '';
    const traded = isMeme ? ` Volume is ${q.value(volume)} its mean.` : '';
    return `Reddit mentions in 24 hours are ${q.value('mentions')}${before}.${traded}`;
  });
  const why = isMeme
    ? 'Talk and trading surging together mark a meme stock, which can swing hard either way.'
    : 'That measures attention, which points neither way.';
  return { name: 'the attention on Reddit', contribution: 0, claim, why };
};

/** Nothing has shown that these foretell a price, so they are quoted and carry no weight. */
const onChain: ReadingRule = (facts) => {
  if (facts.dossier.instrument.assetClass !== 'crypto') return null;
  return [
    {
      name: 'the stablecoin flows',
      claim: facts.sayIf(
        facts.has('stablecoins.change'),
        (q) => `The 30-day change in stablecoins is ${q.value('stablecoins.change')}.`,
      ),
      why: `Money is ${facts.get('stablecoins.change') < 0 ? 'leaving' : 'entering'} the crypto market as a whole.`,
    },
    {
      name: 'the use of its network',
      claim: facts.sayIf(facts.has('fees.change'), (q) => {
        const locked = facts.has('tvl.change')
          ? ` The 30-day change in value locked is ${q.value('tvl.change')}.`
          : '';
        return `The change in 30-day fees is ${q.value('fees.change')}.${locked}`;
      }),
      why: 'That measures its use in dollars, so a part of it is only the price.',
    },
    {
      name: 'the coins still to come',
      claim: facts.sayIf(
        facts.get('supply.issued') < MOSTLY_ISSUED,
        (q) => `The share of the maximum in circulation is ${q.value('supply.issued')}.`,
      ),
      why: 'The rest may yet be released, and would need buyers.',
    },
  ].flatMap(({ claim, ...reading }) => (claim ? { ...reading, claim, contribution: 0 } : []));
};

export const sentiment: Specialist = {
  mandate:
    'You judge the crowd. Lean against extreme fear or greed. Posters are bullish by habit, so weigh a mood against its usual level and its sample size. Mentions show attention, never direction.',
  rules: {
    fearAndGreed,
    stocktwitsMood: moodOn('StockTwits', 'mood.stocktwits', 'stocktwitsMoodSignal'),
    xMood: moodOn('X', 'mood.x', 'xMoodSignal'),
    attention,
    onChain,
  },
};
