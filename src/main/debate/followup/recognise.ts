import type { Fact } from '../../../shared/dossier/dossier';
import { createMentionFinder, factsOf } from '../../dossier/check/mentions';
import type { FollowUpTopic, Speaker } from './topic';

const CALL =
  'vot(?:e[ds]?|ing)|verdict|decision|decided?|call|buy(?:ing)?|sell(?:ing)?|hold(?:ing)?|wait|harvest|keep|bullish|bearish|abstain(?:ed)?';
const LINKING =
  "do|did|does|are|is|was|would|should|you|your|i|we|it|this|that|the|a|to|so|not|don't|say|said|panel|room|for";

/** What a rule agent can answer, with the way that it is offered. The patterns are narrow: a wrong match pretends to understand. */
const SUBJECTS = {
  vote: {
    question: 'Why this vote?',
    pattern: new RegExp(
      `^why\\W*$|\\bwhy(?: (?:${LINKING}))* (?:${CALL})\\b|\\byour (?:reason(?:s|ing)?|case|thesis)\\b|\\bexplain (?:your|the) (?:${CALL})\\b`,
    ),
  },
  mind: {
    question: 'What would change your mind?',
    pattern:
      /\bchange (?:your|its|the) (?:mind|vote|view|verdict|decision)\b|\bproves? you wrong\b|\binvalidate/,
  },
  stop: {
    question: 'Where are the stop and the target?',
    pattern: /\b(?:(?:the|your|my) (?:stop|target)|stop[- ]loss|take[- ]profit)\b|^(?:stop|target)\W*$/,
  },
  odds: {
    question: 'What are the odds?',
    pattern:
      /\b(?:the|your) (?:odds|chances|confidence|conviction)\b(?! (?:of|that|in|on))|^odds\W*$|\bhow (?:sure|confident|certain) (?:are you|is it)\W*$/,
  },
  size: {
    question: 'What size, and why?',
    pattern:
      /\b(?:what|the|your|position) siz(?:e|ing)\b(?! of)|^size\W*$|\bhow (?:much|many)(?: shares)? (?:should|do|would|to) (?:i |you )?(?:buy|sell|hold|harvest)\b/,
  },
  risks: {
    question: 'What are the risks?',
    pattern: /\b(?:the|main|biggest|any) (?:risks?|downside)\b(?! (?:of|that))|^risks?\W*$|\bgo wrong\b/,
  },
  gaps: {
    question: 'What data is missing?',
    pattern: /\b(?:is|are|what's|anything|data) missing\b|\bmissing (?:data|facts)\b|\bdon't you know\b/,
  },
} as const;
export type Subject = keyof typeof SUBJECTS;

/** A reading is no answer to a question on what has not happened. */
const LOOKS_AHEAD =
  /\b(?:what if|suppose|will|going to|predict\w*|forecast\w*|tomorrow|next (?:week|month|year))\b/;

export interface Recognised {
  subjects: Subject[];
  facts: Fact[];
  /** Indicators that it names, and the dossier lacks. */
  lacking: string[];
}

export function namedIn(text: string, { facts, symbol }: FollowUpTopic): Omit<Recognised, 'subjects'> {
  const names = createMentionFinder(facts, symbol)(text).filter(({ naming }) => naming === 'name');
  const labelled = facts.filter(({ label }) => text.includes(`about ${label}?`));
  if (labelled.length > 0) return { facts: labelled, lacking: [] };
  return {
    facts: [...new Set(factsOf(names))],
    lacking: names.flatMap(({ meanings, start, end }) => (meanings.length > 0 ? [] : text.slice(start, end))),
  };
}

export function recognise(text: string, topic: FollowUpTopic): Recognised {
  const words = text.toLowerCase().replaceAll('’', "'").replace(/\s+/g, ' ');
  const subjects = (Object.keys(SUBJECTS) as Subject[]).filter((name) => SUBJECTS[name].pattern.test(words));
  if (LOOKS_AHEAD.test(words))
    return { subjects: subjects.filter((name) => name === 'mind'), facts: [], lacking: [] };
  const named = namedIn(text, topic);
  return { subjects, ...named, ...(subjects.length > 0 && { lacking: [] }) };
}

export function suggestedQuestions(
  { facts, stop, odds }: FollowUpTopic,
  { points, course }: Speaker,
): string[] {
  const { vote, gaps } = SUBJECTS;
  if (course === null) return [vote.question, gaps.question];
  const cited = points.flatMap(({ passage }) => passage.facts);
  const [leading] = cited.flatMap((id) => facts.find((fact) => fact.id === id && !fact.quoted) ?? []);
  return [
    ...Object.entries(SUBJECTS).flatMap(([name, { question }]) =>
      (name === 'stop' && !stop) || (name === 'odds' && !odds) ? [] : question,
    ),
    ...(leading ? [`What about ${leading.label}?`] : []),
  ];
}
