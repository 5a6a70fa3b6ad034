import { lookupsBy, type Researcher } from '../../../shared/debate/research';
import { seatName } from '../../../shared/debate/seats';
import type { Session } from '../../../shared/debate/session';
import type { ModelChoice } from '../../../shared/models';
import type { Prompt } from '../../models/models';
import { documentLines } from '../prompt/documents-text';
import { fitPrompts, withFull, type Prompts } from '../prompt/fit';
import { headlineSection, isCommonFact, sharedSystem } from '../prompt/full-prompt';
import { assetLines, factLine, groundRules } from '../prompt/prompt-text';
import { briefOf, factsFor } from './briefs';
import { cutLookup, lookupLines } from './lookup-text';
import { toolLines } from './tools';
import { hasDocuments } from './tools/documents';

/** The last has no tools. */
export const RESEARCH_ROUNDS = 3;
/** Every later prompt retells each one with its passages, so a sixth would add about a twentieth to a war room's cost. */
export const MOST_FINDINGS = 5;

/** For one researcher's round: how many calls, and the tokens of all their results. */
export const ALLOWANCES = { full: { calls: 4, tokens: 2600 }, compact: { calls: 2, tokens: 700 } };

const roleLine = (researcher: Researcher, { dossier }: Session): string =>
  `You are a RESEARCHER (${seatName(researcher)}). Your brief is ${briefOf(researcher, dossier)}`;

function roundLine(round: number): string {
  const task =
    round < RESEARCH_ROUNDS ? 'Ask for tools, or report.' : 'The tools are closed. Report your findings now.';
  return `This is round ${round}. ${task}`;
}

/** Each round adds to the end of the last one's prompt, so a provider reads the rest from its cache. */
function fullPrompt(session: Session, researcher: Researcher, round: number): Prompt {
  const { dossier } = session;
  const rounds = Array.from({ length: round }, (_, before) => {
    const results = lookupsBy(session.research, researcher, before).flatMap((lookup) =>
      lookupLines(lookup, dossier),
    );
    return [...results, roundLine(before + 1)].join('\n');
  });
  const facts = factsFor(researcher, dossier).map((fact) => factLine(fact, dossier));
  const user = [
    [
      'Before the debate, three researchers with different briefs look things up. The panel will not see what you read, only your findings and what they cite. Take no side.',
      'Tools:',
      ...toolLines(dossier),
      `You have ${RESEARCH_ROUNDS} rounds, and the last has no tools. Reply in JSON with "calls" and "findings", and leave one of them empty.`,
      `"calls": up to ${ALLOWANCES.full.calls}, each with "tool" and "input". They share a few pages of results, so fewer calls give longer ones. Do not ask for what is shown already.`,
      `"findings": 4 or ${MOST_FINDINGS}, most important first, each with a "text" of one or two sentences: what you found, with its figures, period and citations, and why it matters to the trade. Go beyond what code noticed. If something that matters could not be found, say that in one.`,
    ].join('\n'),
    `${roleLine(researcher, session)}${dossier.question ? " Start from the trader's question, and look for what would settle it." : ''}`,
    ...(facts.length > 0 ? [['Facts of your field:', ...facts].join('\n')] : []),
    ...(researcher === 'researcher-price' || !hasDocuments(dossier) ? headlineSection(dossier) : []),
    ...rounds,
  ];
  return { system: sharedSystem(session, { findings: false }), user: user.join('\n\n') };
}

/** How many of its field's facts a small model is shown, and the tokens of each result. */
const DETAILS = [
  { facts: 12, tokens: 350 },
  { facts: 6, tokens: 200 },
  { facts: 0, tokens: 80 },
];
const MOST_DOCUMENTS = 6;

function compactPrompts(session: Session, researcher: Researcher, round: number): Prompts {
  const { dossier, terms } = session;
  const system = [
    'You look things up for a panel that will debate one asset.',
    groundRules(terms.language),
    ...assetLines(dossier),
    ...dossier.facts.filter(isCommonFact).map((fact) => factLine(fact, dossier)),
  ].join('\n');
  const documents = dossier.reading
    ? documentLines(dossier.reading, dossier.asOf).slice(0, MOST_DOCUMENTS)
    : [];
  const isLast = round === RESEARCH_ROUNDS;
  const findings = `"findings": up to 4, each with "facts" (ids of facts and passages) and "text" (one sentence that quotes their figures).`;
  return fitPrompts(system, DETAILS, ({ facts, tokens }) => [
    roleLine(researcher, session),
    ...factsFor(researcher, dossier)
      .slice(0, facts)
      .map((fact) => factLine(fact, dossier)),
    ...(documents.length > 0 ? ['Documents:', ...documents] : []),
    ...(isLast ? [] : ['Tools:', ...toolLines(dossier)]),
    ...lookupsBy(session.research, researcher).flatMap((lookup) =>
      lookupLines(cutLookup(lookup, dossier, tokens), dossier),
    ),
    roundLine(round),
    isLast
      ? `Reply in JSON with ${findings}`
      : `Reply in JSON with "calls": up to ${ALLOWANCES.compact.calls}, each with "tool" and "input". Or leave "calls" empty, and give ${findings}`,
  ]);
}

export function researchPrompts(
  session: Session,
  researcher: Researcher,
  round: number,
  choice: ModelChoice,
): Prompts {
  return withFull(
    choice,
    () => fullPrompt(session, researcher, round),
    compactPrompts(session, researcher, round),
  );
}
