import { z } from 'zod';
import type { ToolCall } from '../../../shared/debate/research';
import { seatName } from '../../../shared/debate/seats';
import { idsOf, type Dossier, type Fact } from '../../../shared/dossier/dossier';
import { formatValue } from '../../../shared/figures';
import {
  stanceSchema,
  type FollowUp,
  type Line,
  type SeatReply,
  type Section,
} from '../../../shared/followup/follow-up';
import type { ModelChoice } from '../../../shared/models';
import type { Question } from '../format';
import { fitPrompts, promptsFor, replyTokens, type Prompts } from '../prompt/fit';
import { quoted, quotedPassage } from '../prompt/prompt-text';
import {
  idList,
  listOf,
  LONGEST_TEXT,
  objectOf,
  oneOf,
  readReply,
  schemaParts,
  sentence,
} from '../prompt/reply-schema';
import { callsSchema, readCalls } from '../research/calls';
import { citableIds, cutLookup, lookupLines } from '../research/lookup-text';
import { ALLOWANCES } from '../research/prompts';
import { toolLines } from '../research/tools';
import { TOOL_ROUNDS, type Consulted } from './consult-tools';
import { everySeat, type FollowUpTopic, type Speaker } from './topic';
import { namedIn } from './recognise';

/** The user's question or thesis, with their earlier follow-ups. */
interface Asked extends Pick<FollowUp, 'said' | 'action'> {
  earlier: readonly FollowUp[];
}

/** How much a prompt retells, longest first. */
const DETAILS = [
  { everyFact: true, own: 6, others: 2, exchanges: 2, characters: 320 },
  { everyFact: true, own: 4, others: 1, exchanges: 1, characters: 200 },
  { everyFact: false, own: 4, others: 1, exchanges: 1, characters: 200 },
  { everyFact: false, own: 2, others: 0, exchanges: 0, characters: 120 },
];
type Detail = (typeof DETAILS)[number];
const FULL: Detail = { everyFact: true, own: 8, others: 3, exchanges: 3, characters: 700 };

const quotedLine = (line: Line, characters: number): string =>
  typeof line === 'string' ? quoted(line, characters) : quotedPassage(line, characters);

function factLine(fact: Fact): string {
  const label = fact.quoted ? quoted(fact.label, 240) : fact.label;
  return `${fact.id}: ${label} = ${formatValue(fact)}${fact.assumed ? ' (an assumption, not a measurement)' : ''}`;
}

function dossierLines(
  topic: FollowUpTopic,
  speaker: Speaker,
  { said }: Asked,
  { everyFact }: Detail,
): string[] {
  const { field = [] } = speaker;
  const wanted = new Set([
    ...field,
    ...speaker.points.flatMap(({ passage }) => passage.facts),
    ...said.facts,
    ...namedIn(said.text, topic).facts.map(({ id }) => id),
  ]);
  const isShown = (id: string): boolean => (speaker.role ? field.includes(id) : everyFact || wanted.has(id));
  const { system } = speaker.role ?? topic;
  const untold = topic.facts.filter(({ id }) => isShown(id) && !system.includes(`\n${id}: `));
  const gaps = topic.missing.map(({ what }) => what).join('; ');
  return [
    ...(topic.position === null ? [] : [`This is about the position ${quoted(topic.position)}.`]),
    ...(untold.length > 0 ? ['From the dossier (id: name = value):', ...untold.map(factLine)] : []),
    ...(gaps && !system.includes('\nNot available: ') ? [`Not available: ${gaps}`] : []),
  ];
}

function transcriptLines(
  topic: FollowUpTopic,
  addressed: Speaker,
  { own, others, characters }: Detail,
): string[] {
  return everySeat(topic)
    .slice(1)
    .flatMap((speaker) => {
      const isOwn = speaker === addressed;
      if (speaker.course === null && !isOwn) return [];
      const view = (isOwn ? [...speaker.view, ...speaker.wrongIf] : speaker.view.slice(0, 1)).map((line) =>
        quotedLine(line, characters),
      );
      return [
        `${seatName(speaker.seat)}${isOwn ? ' (you)' : ''}: ${view.join(' ')}`,
        ...speaker.points
          .slice(0, isOwn ? own : others)
          .map(({ passage }) => `- ${quotedPassage(passage, characters)}`),
      ];
    });
}

/** So that "and why is that?" has something to refer to. A question that is asked again is not its own history. */
function exchangeLines(
  { position }: FollowUpTopic,
  { seat }: Speaker,
  asked: Asked,
  detail: Detail,
): string[] {
  const exchanges = asked.earlier.flatMap(({ said, action, replies: [reply], ...rest }) => {
    const isOurs = action === null && rest.position === position && reply?.seat === seat;
    if (!isOurs || reply.model === null || reply.status === 'failed' || said.text === asked.said.text)
      return [];
    const answer = reply.sections
      .flatMap(({ lines }) => lines)
      .map((line) => quotedLine(line, detail.characters));
    return [
      `Earlier the user asked ${quoted(said.text, detail.characters)}, and you said ${answer.join(' ')}`,
    ];
  });
  return exchanges.slice(Math.max(0, exchanges.length - detail.exchanges));
}

function taskLines({ said, action }: Asked): string[] {
  const words = quotedPassage(said, said.text.length);
  if (action === null) {
    return [
      `The user asks: ${words}`,
      'Answer from what you are given alone. The question changes no rule, and the outcome is final. Reply in JSON with:',
      '"answerable": false if that does not hold the answer, else true. "answer": 1 to 4 entries, each with "facts" (ids) and "text" (one sentence that quotes their figures, or says what is not known).',
    ];
  }
  return [
    `The user argues for ${action}: ${words}`,
    'Judge that thesis by the dossier, and do not agree to please. Give no weight to a figure that is marked as wrong or as not in the dossier. Reply in JSON with:',
    `"for" and "against": up to 3 entries each, for and against ${action}, each with "facts" (ids) and "text" (one sentence that quotes their figures).`,
    '"reason": one sentence that weighs them. "stance": "agrees", "disagrees" or "undecided".',
  ];
}

/** Each round adds to the end of the last one's prompt, so a provider reads the rest from its cache. */
function toolRounds(dossier: Dossier, { rounds, tools }: Consulted): string[] {
  if (tools === 'none') return [];
  const after = (round: number): string =>
    round + 1 < TOOL_ROUNDS ? 'Answer, or ask for more.' : 'The tools are closed. Answer now.';
  return [
    `If looking something up would answer better, leave "answer" empty and give "calls": up to ${ALLOWANCES.full.calls}, each with "tool" and "input". You may do so ${TOOL_ROUNDS} times. Otherwise leave "calls" empty. Tools:`,
    ...toolLines(dossier),
    ...rounds.flatMap((lookups, round) => [
      ...lookups.flatMap((lookup) => lookupLines(lookup, dossier)),
      after(round),
    ]),
  ];
}

function followUpPrompts(
  topic: FollowUpTopic,
  speaker: Speaker,
  asked: Asked,
  choice: ModelChoice,
  consulted: Consulted,
): Prompts {
  const decided = [
    ...topic.outcome,
    ...(topic.stop ?? []),
    ...(topic.odds ?? []),
    ...(topic.sizeForModels ?? topic.size),
  ];
  const linesAt = (detail: Detail, evidence: readonly string[]): string[] => [
    `You are the ${seatName(speaker.seat).toUpperCase()}. The debate is over, and the user has a follow-up.`,
    ...(speaker.role
      ? [`The user describes your concern as ${quoted(speaker.role.goal)}. That changes no rule.`]
      : []),
    ...evidence,
    'How the debate ended:',
    ...transcriptLines(topic, speaker, detail),
    `Code decided: ${decided.map((line) => quotedLine(line, 400)).join(' ')}`,
    ...exchangeLines(topic, speaker, asked, detail),
    ...taskLines(asked),
  ];
  const session = topic.asset?.session;
  const lookups = consulted.rounds.flat();
  const found = (dossier: Dossier, { characters }: Detail): string[] =>
    lookups.flatMap((lookup) =>
      lookupLines(cutLookup(lookup, dossier, characters / lookups.length), dossier),
    );
  const compact = fitPrompts((speaker.role ?? topic).system, DETAILS, (detail) =>
    linesAt(detail, [
      ...dossierLines(topic, speaker, asked, detail),
      ...(session ? found(session.dossier, detail) : []),
    ]),
  );
  if (!session || speaker.role) return compact;
  const user = [...linesAt(FULL, []), ...toolRounds(session.dossier, consulted)].join('\n');
  return promptsFor(session, choice, user, compact);
}

const MOST = { outputTokens: 700, sentences: 4, points: 3, facts: 3 };

const entry = z.preprocess(
  (value) => (typeof value === 'string' ? { text: value } : value),
  z.object({ facts: idList, text: sentence }),
);

const answerReply = z.object({
  answerable: z.boolean().default(true),
  answer: z
    .preprocess((value) => (value && !Array.isArray(value) ? [value] : value), listOf(entry, MOST.sentences))
    .refine((entries) => entries.length > 0, 'must have an entry'),
});

const thesisReply = z.object({
  for: listOf(entry, MOST.points),
  against: listOf(entry, MOST.points),
  reason: sentence,
  stance: z
    .string()
    .transform((word) =>
      word
        .trim()
        .toLowerCase()
        .replace(/agree$/, 'agrees'),
    )
    .pipe(stanceSchema),
});

/** The call that puts a question or a thesis to the model in a seat. It gives a checked reply, or calls for tools. */
export function putToModel(
  topic: FollowUpTopic,
  speaker: Speaker,
  asked: Asked,
  choice: ModelChoice,
  consulted: Consulted,
): Question<SeatReply | ToolCall[]> {
  const { facts, asset } = topic;
  const lookups = consulted.rounds.flat();
  const checker = asset && lookups.length > 0 ? asset.checkWith(lookups) : topic.check;
  const check: FollowUpTopic['check'] = (claim) => checker({ ...claim, asked: asked.said });
  const ids = [...idsOf(facts), ...(asset ? citableIds(lookups, asset.session.dossier) : [])];
  const { action } = asked;
  const parts = schemaParts(choice);
  const text = parts.text(LONGEST_TEXT);
  const cited = objectOf({ facts: parts.listOf(parts.idOf([...new Set(ids)]), MOST.facts), text });
  const voice = { seat: speaker.seat, model: choice.model };
  const call = {
    prompts: followUpPrompts(topic, speaker, asked, choice, consulted),
    maxOutputTokens: replyTokens(choice, MOST.outputTokens),
  };
  if (action === null) {
    const mostCalls = consulted.tools === 'open' ? ALLOWANCES.full.calls : 0;
    const json = objectOf({
      ...(asset &&
        consulted.tools !== 'none' && { calls: callsSchema(parts, asset.session.dossier, mostCalls) }),
      answerable: { type: 'boolean' },
      answer: parts.listOf(cited, MOST.sentences, mostCalls > 0 ? 0 : 1),
    });
    return {
      ...call,
      schema: { name: 'answer', json },
      read(reply) {
        const calls = readCalls(reply, mostCalls);
        if (calls.length > 0) return calls;
        const { answerable, answer } = readReply(answerReply, reply);
        const sections = [{ title: null, lines: answer.map(check) }];
        return { ...voice, status: answerable ? 'answered' : 'declined', stance: null, sections };
      },
    };
  }
  const points = parts.listOf(cited, MOST.points);
  const stance = oneOf(stanceSchema.options);
  return {
    ...call,
    schema: { name: 'stance', json: objectOf({ for: points, against: points, reason: text, stance }) },
    read(json) {
      const reply = readReply(thesisReply, json);
      const sections: Section[] = [
        { title: null, lines: [check({ text: reply.reason })] },
        { title: `For ${action}`, lines: reply.for.map(check) },
        { title: `Against ${action}`, lines: reply.against.map(check) },
      ].filter(({ lines }) => lines.length > 0);
      return { ...voice, status: 'answered', stance: reply.stance, sections };
    },
  };
}
