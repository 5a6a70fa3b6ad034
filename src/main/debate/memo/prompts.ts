import { objectionIn } from '../../../shared/debate/challenge';
import type { Memo } from '../../../shared/debate/memo';
import { seatName } from '../../../shared/debate/seats';
import type { Session } from '../../../shared/debate/session';
import { standingAfter } from '../../../shared/debate/standing';
import {
  citationsOf,
  hasVoted,
  isSilent,
  type CheckedText,
  type Spoken,
  type Voted,
} from '../../../shared/debate/statement';
import type { Step } from '../../../shared/debate/step';
import type { Verdict } from '../../../shared/debate/verdict';
import type { Fact } from '../../../shared/dossier/dossier';
import { plural, wholePercent } from '../../../shared/figures';
import { roleAt } from '../../../shared/roles/roster';
import { fitPrompts, type Prompts } from '../prompt/fit';
import { isCommonFact } from '../prompt/full-prompt';
import {
  assetLines,
  factLine,
  groundRules,
  quoted,
  quotedPassage,
  retold,
  shownDossier,
} from '../prompt/prompt-text';
import { distinctPoints, spokenBy } from '../transcript';
import { PROPOSAL_LIMITS } from './proposal';

const STEPS: Record<Step, string> = {
  buy: 'buy',
  add: 'add to the position',
  hold: 'keep the position as it is',
  trim: 'sell part of the position',
  exit: 'sell the whole position',
  'stay-out': 'open no position',
  short: 'sell short',
};

/** With the holding unknown, the step is worded for a holder too. */
function stepInWords({ action, step = 'stay-out', held }: Verdict): string {
  if (held || step !== 'stay-out') return STEPS[step];
  return `${STEPS[step]}, and ${action === 'SELL' ? 'sell from any that is held' : 'keep any that is held'}`;
}

function verdictLines(session: Session, verdict: Verdict, facts: readonly Fact[]): string[] {
  return [
    `Code has counted the debate. The verdict is final: ${verdict.headline}, for the next ${plural(verdict.horizonDays, 'day')}. The trader is told to ${stepInWords(verdict)}.`,
    ...facts.map((fact) => factLine(fact, session.dossier)),
    ...(verdict.odds ? [] : ['There are no odds on this call.']),
  ];
}

const bullets = (passages: readonly CheckedText[], lead = ''): string[] =>
  passages.map((passage) => `- ${lead}${retold(passage)}`);

function speakerLines({ rounds, terms }: Session, said: Spoken | Voted): string[] {
  const name = roleAt(said.agent, terms.roster) ? quoted(said.agent) : seatName(said.agent);
  const points = bullets(distinctPoints(rounds, said.agent));
  if (hasVoted(said)) return [`${name} votes ${said.vote}: ${retold(said.thesis)}`, ...points];
  const statements = spokenBy(rounds, said.agent);
  return [
    `${name}: ${retold(said.thesis)}`,
    ...points,
    ...bullets(statements.flatMap(({ rebuttals }) => rebuttals).slice(-3), 'Rebuts: '),
    ...bullets(statements.flatMap(({ concessions }) => concessions).slice(-2), 'Concedes: '),
    ...bullets([said.wrongIf], 'Wrong if: '),
  ];
}

function debateLines(session: Session): string[] {
  const objection = objectionIn(session);
  return [
    ...standingAfter(session, session.rounds.length).flatMap((said) =>
      isSilent(said) ? [] : speakerLines(session, said),
    ),
    ...session.jury.flatMap((ballot) =>
      ballot.status === 'voted'
        ? `${seatName(ballot.agent)} votes ${ballot.vote}: ${retold(ballot.reason)}`
        : [],
    ),
    ...(objection
      ? [`A devil's advocate, told to argue against ${objection.against}:`, ...bullets(objection.points)]
      : []),
  ];
}

const asked = ({ dossier }: Session): string =>
  dossier.question ? "the trader's question" : 'whether to trade now';

export function memoTask(session: Session): string[] {
  const { mostStop, leastTarget } = PROPOSAL_LIMITS;
  return [
    "Write the trader's memo: one page, 350 to 450 words in all. Weigh the evidence yourself; do not report who said what. Prefer what has just been said or reported to what any chart shows. Say each thing once. Leave out any figure that is marked as wrong or as not in the dossier.",
    'Never advise another step than the verdict, and sound no surer than its odds: 45% to 55% is a coin toss. The plan, the odds and the warnings are shown beside your memo, so repeat only the figure that your point needs.',
    'Reply in JSON. A line is {"facts": [], "text": "..."}, of one or two sentences unless you are told otherwise. A list for which you have no evidence stays empty.',
    '"verdict": the verdict\'s action.',
    `"answer": one line, of up to three sentences, that answers ${asked(session)} in its first words and gives the main reason. Speak to any price or condition that the trader names.`,
    '"doubts": up to 2 lines, only if the documents or facts point against the verdict, or if what you were given can\'t answer the question or a part of it. Say so plainly.',
    '"whyItMoved": up to 2 lines on the cause of the latest move. Where nothing shows the cause, say so, and do not guess.',
    '"caseFor" and "caseAgainst": up to 3 lines each, strongest first, for and against owning the asset, whatever the verdict.',
    '"pricedIn": up to 2 lines on what the price already assumes, from the outlook, estimates, valuation or options.',
    '"catalysts": up to 3 coming events, each a line with a "date": YYYY-MM-DD if a fact or passage that the line cites gives the day, and otherwise "none". Keep the day out of the text.',
    '"wrongIf": up to 3 lines, each a level, figure or event that can be observed, and that would prove the verdict wrong. Its own stop and levels are shown already, so leave them out.',
    `"proposal": an empty list, or one {"entry", "stop", "target"} in prices, if you see better levels than the verdict's; after a HOLD, an entry well away from the price that is worth waiting for. Keep it out of your sentences. Code refuses it if it goes against the verdict, if the stop's chance of a touch is over ${wholePercent(mostStop)} or the target's under ${wholePercent(leastTarget)}, or if it risks more than it can gain.`,
  ];
}

export function fullMemoPrompt(session: Session, verdict: Verdict, facts: readonly Fact[]): string {
  return [
    ['You are the CHAIR. The debate is over, and this was said:', ...debateLines(session)],
    [
      ...verdictLines(session, verdict, facts),
      ...verdict.warnings.map((warning) => `Warning: ${quoted(warning)}`),
    ],
    memoTask(session),
  ]
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

/** How much of each case a compact prompt retells, longest first. */
const DETAILS = [
  { lines: 4, characters: 320 },
  { lines: 2, characters: 240 },
  { lines: 1, characters: 120 },
];

/** Of the verdict's figures, a small model is told only these. */
const CHANCES = ['verdict.right', 'verdict.up'];

type Cases = Pick<Memo, 'caseFor' | 'caseAgainst'>;

/** A small model writes the answer and the two cases, from the lines that the rules picked. */
export function compactMemoPrompts(
  session: Session,
  verdict: Verdict,
  facts: readonly Fact[],
  cases: Cases,
): Prompts {
  const dossier = shownDossier(session);
  const system = [
    'A panel has debated one asset, and its chair sums up for a trader.',
    groundRules(session.terms.language),
    [
      'Dossier (id: name = value):',
      ...assetLines(dossier),
      ...dossier.facts.filter(isCommonFact).map((fact) => factLine(fact, dossier)),
    ].join('\n'),
  ].join('\n\n');
  return fitPrompts(system, DETAILS, ({ lines, characters }) => {
    const retell = (all: CheckedText[]): string[] =>
      all
        .slice(0, lines)
        .map((line) => `- ${quotedPassage(line, characters)} (${citationsOf(line).join(', ')})`);
    return [
      'You are the CHAIR. The case for owning it:',
      ...retell(cases.caseFor),
      'The case against:',
      ...retell(cases.caseAgainst),
      ...verdictLines(
        session,
        verdict,
        facts.filter(({ id }) => CHANCES.includes(id)),
      ),
      'Never advise another step than the verdict, and sound no surer than its odds. Each line has "facts" (ids) and a "text". Reply in JSON with:',
      `"verdict": the verdict's action. "answer": a line of two short sentences that answers ${asked(session)}; if these facts can't, say so.`,
      '"caseFor" and "caseAgainst": up to 2 lines each, strongest first.',
    ];
  });
}
