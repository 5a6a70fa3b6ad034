import { CONVICTION_MEANING } from '../../../shared/debate/confidence-wording';
import type { Lookup } from '../../../shared/debate/research';
import { citationsOf } from '../../../shared/debate/statement';
import type { Fact } from '../../../shared/dossier/dossier';
import { formatValue, listed } from '../../../shared/figures';
import type { Course, Line, SeatReply, Section } from '../../../shared/followup/follow-up';
import { say, textOf, withMessages, type Message } from '../../../shared/message';
import { messageIn } from '../../../shared/old-sentences';
import { quotationsIn } from '../research/rule-researcher';
import { COURSE_SIGNS, type Argument, type FollowUpTopic, type Speaker } from './topic';
import { recognise, suggestedQuestions, type Subject } from './recognise';

const MOST = { points: 4, facts: 6 };
const RISK_FACTS =
  /^(var\.1d|cvar\.1d|volatility\.30d|drawdown\.max|earnings\.days|wash\.disallowed|trading\.cost)$/;

const BY_KEY_WORDS =
  "A rule agent can't read free text. It went by the key words in your question, and may have missed your meaning.";

/** Left out when it has no lines. */
const section = (title: string | null, lines: Line[]): Section[] =>
  lines.length > 0 ? [{ title, lines }] : [];

/** Checked again, since a replayed decision may have been stored with its figures taken on trust. */
const quote = ({ check }: FollowUpTopic, points: readonly Argument[]): Line[] =>
  points
    .slice(0, MOST.points)
    .map(({ passage }) =>
      check({ text: passage.text, facts: [...citationsOf(passage), ...passage.badCitations] }),
    );

const pushing = ({ points }: Speaker, sign: number): Argument[] =>
  points.filter(({ push }) => Math.sign(push) === sign);

function factLines({ check }: FollowUpTopic, facts: readonly Fact[]): Line[] {
  return facts.slice(0, MOST.facts).map((fact) => {
    const name = fact.quoted ? `The score of “${fact.label}”` : fact.label;
    return check({ text: `${name} is ${formatValue(fact)}.`, facts: [fact.id] });
  });
}

/** HOLD has no side, so its points are sorted by the way that they push. */
function sides(topic: FollowUpTopic, speaker: Speaker, course: Course, titles: [string, string]): Section[] {
  const sign = COURSE_SIGNS[course];
  const part = (title: string, way: number): Section[] => section(title, quote(topic, pushing(speaker, way)));
  const [backing, opposing] =
    sign === 0
      ? [part('For a rise', 1), part('For a fall', -1)]
      : [part(titles[0], sign), part(titles[1], -sign)];
  const leaning = [...backing, ...opposing];
  return leaning.length > 0 ? leaning : part('Leaning neither way', 0);
}

/** A rule agent never passes a model's words off as its own. */
const viewOf = ({ model, view }: Speaker): Line[] =>
  model === null ? view : [`From the transcript, where ${model} held this seat:`, ...view];

function gapLines(topic: FollowUpTopic): Message[] {
  return [...Map.groupBy(topic.missing, ({ why }) => why)].map(
    ([why, gaps]) => say`${listed(gaps.map(({ what }) => what))}: ${messageIn(topic, why)}`,
  );
}

const SUBJECT_ANSWERS: Record<Subject, (topic: FollowUpTopic, speaker: Speaker) => Section[]> = {
  vote: (topic, speaker) => [
    ...section('The vote', viewOf(speaker)),
    ...(speaker.course ? sides(topic, speaker, speaker.course, ['For it', 'Against it']) : []),
  ],
  mind(topic, speaker) {
    const { course, wrongIf, model } = speaker;
    if (course === null) return section('It has no vote to change', speaker.view);
    const general =
      model !== null
        ? `${model} held this seat, and named nothing that would. These were its points.`
        : COURSE_SIGNS[course] === 0
          ? 'Its readings would have to lean clearly one way.'
          : 'The readings that it rests on would have to turn, or be outweighed.';
    return [
      ...section(
        'What would change it',
        wrongIf.length > 0 ? viewOf({ ...speaker, view: wrongIf }) : [general],
      ),
      ...sides(topic, speaker, course, ['It rests on', 'Already against it']),
    ];
  },
  stop: ({ stop }) => section('Stop and target', stop ?? ['A harvest debate sets no stop and no target.']),
  odds: ({ odds }) =>
    section('The odds', [...(odds ?? ['A harvest debate gives no odds.']), CONVICTION_MEANING]),
  size: ({ size }) => section('Size', size),
  risks(topic, speaker) {
    const course = speaker.course ?? 'HOLD';
    const sign = COURSE_SIGNS[course] || 1;
    const undecided = topic.position === null ? 'For a fall' : 'For keeping it';
    const measures = topic.facts.filter(({ id }) => RISK_FACTS.test(id));
    const found = [
      ...section('Measured risk', factLines(topic, measures)),
      ...section(course === 'HOLD' ? undecided : `Against ${course}`, quote(topic, pushing(speaker, -sign))),
      ...section('Warnings', topic.warnings),
    ];
    return found.length > 0
      ? found
      : section('Risks', ['The dossier measures none, which does not mean that there are none.']);
  },
  gaps(topic) {
    const lines = gapLines(topic).map(textOf);
    return section('Missing from the dossier', lines.length > 0 ? lines : ['Nothing that was looked for.']);
  },
};

function onFacts(topic: FollowUpTopic, speaker: Speaker, facts: readonly Fact[]): Section[] {
  if (facts.length === 0) return [];
  const own = speaker.points.filter(({ passage }) => facts.some(({ id }) => passage.facts.includes(id)));
  return [
    ...section('In the dossier', factLines(topic, facts)),
    ...section(
      speaker.model === null ? 'In the debate' : `In the debate, by ${speaker.model}`,
      own.length > 0 ? quote(topic, own) : ['No point of this seat rests on it.'],
    ),
  ];
}

/** Answers what it recognises from the record, and otherwise says that it can't. */
export function answerByRules(topic: FollowUpTopic, speaker: Speaker, question: string): SeatReply {
  const { subjects, facts, lacking } = recognise(question, topic);
  const suggested = suggestedQuestions(topic, speaker);
  const reply = { seat: speaker.seat, model: null, stance: null };
  const sections = [
    ...subjects.flatMap((subject) => SUBJECT_ANSWERS[subject](topic, speaker)),
    ...onFacts(topic, speaker, facts),
    ...section('Not in the dossier', lacking),
  ];
  if (sections.length > 0) {
    const caveat = suggested.includes(question) ? [] : [BY_KEY_WORDS];
    const reasons = [speaker.silence ?? '', ...(subjects.includes('gaps') ? gapLines(topic) : [])];
    return {
      ...reply,
      status: 'answered',
      sections: [...section(null, caveat), ...sections],
      ...withMessages(reasons),
    };
  }
  const refusal =
    "A rule agent can't read free text, and can't answer this. A model could, from the same dossier; a what-if shows what a change would do.";
  return {
    ...reply,
    status: 'declined',
    sections: [...section(null, [refusal]), ...section('It can answer', suggested)],
  };
}

const BY_SEARCH =
  "A rule agent can't read free text. It searched the documents for your words, and these passages may not answer you.";

/** In place of a refusal: the passages that a search for the question found. Null if none is close enough to quote. */
export function answerByQuoting(
  { asset }: FollowUpTopic,
  { seat }: Speaker,
  lookups: Lookup[],
): SeatReply | null {
  const claims = lookups.flatMap((lookup) =>
    asset ? quotationsIn(lookup, asset.session.dossier).slice(0, MOST.points) : [],
  );
  if (!asset || claims.length === 0) return null;
  const sections = [
    ...section(null, [BY_SEARCH]),
    ...section('In the documents', claims.map(asset.checkWith(lookups))),
  ];
  return { seat, model: null, stance: null, status: 'answered', sections, lookups };
}

/** Sets the user's action against where the seat stood. */
export function weighByRules(topic: FollowUpTopic, speaker: Speaker, action: Course): SeatReply {
  const { seat, course } = speaker;
  const view = section(null, speaker.abstained ? ['It abstained in the debate.'] : viewOf(speaker));
  if (course === null) return { seat, model: null, status: 'declined', stance: null, sections: view };
  return {
    seat,
    model: null,
    status: 'answered',
    stance: course === action ? 'agrees' : course === 'HOLD' ? 'undecided' : 'disagrees',
    sections: [...view, ...sides(topic, speaker, action, [`For ${action}`, `Against ${action}`])],
  };
}
