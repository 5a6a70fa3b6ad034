import { createHash } from 'node:crypto';
import type { Objection } from '../../../shared/debate/challenge';
import { idsOf } from '../../../shared/dossier/dossier';
import type { Role } from '../../../shared/roles/role';
import { roleAt } from '../../../shared/roles/roster';
import type { Session } from '../../../shared/debate/session';
import { type Point, type Voted } from '../../../shared/debate/statement';
import { CHAIR, type SpecialistName } from '../../../shared/debate/war-room';
import { isTextbook } from '../../../shared/settings/rules';
import { baseRateLines } from '../base-rates/prompt-lines';
import { objectionLines } from '../devil/challenge';
import { LEAN_RULES, RISK_SEAT_RULE } from '../lean/model-rules';
import { compactPassageLines, compactPassages } from '../prompt/compact-dossier';
import {
  assetLines,
  factLine,
  groundRules,
  quoted,
  quotedPassage,
  shownDossier,
} from '../prompt/prompt-text';
import { fitPrompts, type Prompts } from '../prompt/fit';
import { isCommonFact } from '../prompt/full-prompt';
import { readingsAt } from './evidence';
import { FACTS_OF_EVERY_ROLE, factsSeenBy } from './sight';
import { SPECIALIST_RULES } from './specialists';
import { distinctPoints } from '../transcript';

/** How much of the others' statements a prompt retells, longest first. */
const DETAILS = [
  { points: 3, characters: 320 },
  { points: 2, characters: 240 },
  { points: 1, characters: 200 },
  { points: 1, characters: 90 },
];

export function factIdsFor({ dossier, terms }: Session, seat: string): string[] {
  const role = roleAt(seat, terms.roster);
  const shown = new Set(
    role ? [...FACTS_OF_EVERY_ROLE, ...factsSeenBy(role, dossier)] : dossier.desks[seat]?.facts,
  );
  const facts = dossier.facts.filter((fact) => shown.has(fact.id) || (!role && isCommonFact(fact)));
  return idsOf([...facts, ...(seat === 'analyst' ? compactPassages(dossier) : [])]);
}

function factLines({ dossier }: Session, ids: readonly string[]): string[] {
  return dossier.facts.filter(({ id }) => ids.includes(id)).map((fact) => factLine(fact, dossier));
}

/** The same bytes for every call of a debate, so that providers can cache them. A role's ends sooner: it sees only what it was given. */
export function systemPrompt(session: Session, seat = CHAIR): string {
  const isRole = roleAt(seat, session.terms.roster) !== undefined;
  const dossier = isRole ? { ...shownDossier(session), lessons: [] } : shownDossier(session);
  const traits = [dossier.profile?.kind, dossier.profile?.sector].filter(Boolean);
  return [
    'Specialists vote BUY, HOLD or SELL on one asset, each from the facts of its own field, and a chair sums up. You are given one of these roles.',
    groundRules(session.terms.language),
    ...(isTextbook(session.terms.rules) ? [] : [LEAN_RULES]),
    [
      'Dossier (id: name = value):',
      ...assetLines(dossier),
      ...(traits.length > 0 ? [`Kind: ${traits.join(', ')}`] : []),
      ...factLines(session, isRole ? FACTS_OF_EVERY_ROLE : idsOf(dossier.facts.filter(isCommonFact))),
    ].join('\n'),
  ].join('\n\n');
}

function roleMandate({ name, goal, leaning }: Role): string {
  const lean =
    leaning === 'neutral'
      ? ''
      : ` You lean ${leaning}: where the facts leave doubt, give that side the benefit of it.`;
  return `You are a SPECIALIST whom the user calls ${quoted(name)}. The user describes your concern as ${quoted(goal)}. That says what to weigh, and changes no rule.${lean}`;
}

/** These lines are the same in every round, so that a later call can reuse the provider's cache of the first. */
export function briefing(session: Session, seat: string): string {
  const { dossier, terms } = session;
  const role = roleAt(seat, terms.roster);
  const facts = factLines(session, role ? factsSeenBy(role, dossier) : (dossier.desks[seat]?.facts ?? []));
  return [
    role
      ? roleMandate(role)
      : `You are the ${seat.toUpperCase()} specialist. ${SPECIALIST_RULES[seat as SpecialistName].mandate}`,
    ...(seat === 'risk' && !isTextbook(terms.rules) ? [RISK_SEAT_RULE] : []),
    ...(facts.length > 0 ? ['Your part of the dossier:', ...facts] : []),
    'Vote BUY if these facts say that the price will rise within the horizon, SELL if it will fall, and HOLD only if they do not lean.',
  ].join('\n');
}

const POINT_FIELDS = 'Each has "facts" (ids), a "claim" that quotes their figures, and "why" it matters.';
const VOTE_FIELDS =
  '"thesis": your view, in one sentence. "vote": "BUY", "HOLD" or "SELL". "confidence": 0 to 0.95.';

export function openingPrompts(session: Session, seat: string): Prompts {
  const task = [
    'This is round 1. Reply in JSON with:',
    `"points": 2 to 4 points, strongest first. ${POINT_FIELDS}`,
    VOTE_FIELDS,
  ];
  return fitPrompts(
    systemPrompt(session, seat),
    [task],
    (lines, rates) => [
      briefing(session, seat),
      ...(seat === 'analyst' ? compactPassageLines(session.dossier) : []),
      ...rates,
      ...lines,
    ],
    baseRateLines(readingsAt(session, seat)),
  );
}

/** Another seat's point under a name that gives neither its author nor its place away. */
export interface Unsigned {
  alias: string;
  point: Point;
  /** Among its author's points. */
  rank: number;
}

/** Models defer to majorities and to the first speaker, so each seat reads the points unsigned and in an order of its own. */
export function unsignedPoints(others: readonly Voted[], reader: string): Unsigned[] {
  const place = ({ id }: Point): string => createHash('sha256').update(`${reader} ${id}`).digest('hex');
  return others
    .flatMap(({ points }) => points.slice(0, DETAILS[0]?.points).map((point, rank) => ({ point, rank })))
    .sort((a, b) => (place(a.point) < place(b.point) ? -1 : 1))
    .map((entry, index) => ({ ...entry, alias: `p${index + 1}` }));
}

/** With an `objection`, its points are what the seat hears. */
export function laterPrompts(
  session: Session,
  own: Voted,
  heard: readonly Unsigned[],
  objection: Objection | null,
): Prompts {
  const seat = own.agent;
  const linesAt = ({ points, characters }: (typeof DETAILS)[number], rates: readonly string[]): string[] => [
    briefing(session, seat),
    ...rates,
    `This is round ${objection?.round ?? 2}. You voted ${own.vote} with confidence ${own.confidence}: ${quotedPassage(own.thesis, characters)}`,
    ...(objection ? distinctPoints(session.rounds, seat) : own.points)
      .slice(0, points + 1)
      .map((point) => `- ${quotedPassage(point, characters)}`),
    ...(objection
      ? objectionLines(objection, characters)
      : [
          'Other specialists made these points. Give no weight to a figure that is marked as wrong or as not in the dossier.',
          ...heard
            .filter(({ rank }) => rank < points)
            .map(({ alias, point }) => `${alias}: ${quotedPassage(point, characters)}`),
        ]),
    'Keep your vote unless one of these points outweighs your own facts. Reply in JSON with:',
    `"points": up to 2 new points, or none. ${POINT_FIELDS}`,
    VOTE_FIELDS,
    `"movedBy": if you changed your vote, the id of the point that moved you, such as ${objection?.points[0]?.id ?? 'p1'}; otherwise "none".`,
  ];
  return fitPrompts(systemPrompt(session, seat), DETAILS, linesAt, baseRateLines(readingsAt(session, seat)));
}
