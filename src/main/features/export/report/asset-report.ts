import { chartLevelsOf, coneOf } from '../../../../shared/debate/cone';
import { CONVICTION_MEANING } from '../../../../shared/debate/confidence-wording';
import { memoPassages, numberQuotations } from '../../../../shared/debate/memo-layout';
import { findingsIn } from '../../../../shared/debate/research';
import { FORMAT_NAMES, seatName, voiceName } from '../../../../shared/debate/seats';
import type { Session } from '../../../../shared/debate/session';
import type { Chart } from '../../../../shared/debate/session-views';
import { standingAfter } from '../../../../shared/debate/standing';
import { layOutVerdict } from '../../../../shared/debate/verdict-layout';
import type { Dossier } from '../../../../shared/dossier/dossier';
import { describeCacheAge, describeOrigin } from '../../../../shared/dossier/wording';
import { isTextbook } from '../../../../shared/settings/rules';
import { isIntraday } from '../../../../shared/timeframe';
import { debateBlocks, debatePassages, stanceOf } from './asset-debate';
import {
  list,
  minuteOf,
  muted,
  paragraph,
  quotations,
  section,
  table,
  vote,
  type Block,
  type Body,
} from './blocks';
import { assetEvidence, formulaList, missingList } from './evidence';
import { documentTable, researchBlocks } from './research';
import { constitutionBlocks, noVerdict, verdictCard, workingBlocks } from './verdict';

const STANCES = {
  'bull-bear': 'The position that each side asks for, from -100 to +100',
  'war-room': "Each seat's vote",
};

/** One row for each seat that took a turn, and one column for each round. */
function voteBlocks({ format, rounds, jury, chair, verdict }: Session): Block[] {
  const seats = Map.groupBy(
    rounds.flatMap(({ statements }) => statements),
    ({ agent }) => agent,
  );
  const rows = [...seats].map(([seat, turns]) => [
    seatName(seat),
    [...new Set(turns.map(({ model }) => voiceName(model)))].join(', '),
    ...rounds.map(({ number, statements }) => {
      const said = statements.find(({ agent }) => agent === seat);
      const standing = standingAfter({ rounds }, number).find(({ agent }) => agent === seat);
      if (!said || !standing) return '';
      return said === standing
        ? stanceOf(said, true)
        : [...stanceOf(standing, true), ' ', muted('stands; call failed')];
    }),
  ]);
  const ballots = jury.map((ballot) => [
    seatName(ballot.agent),
    voiceName(ballot.model),
    [ballot.status === 'voted' ? vote(ballot.vote) : muted('failed')],
  ]);
  // The rule agent writes in the place of a chair whose call failed.
  const summedUp = chair && voiceName(chair.status === 'spoke' ? chair.model : null);
  return [
    ...table(['Seat', 'Voice', ...rounds.map(({ number }) => `Round ${number}`)], rows),
    ...(rows.length > 0
      ? [paragraph(muted(`${STANCES[format]}, with its conviction from 0 to 1. ${CONVICTION_MEANING}`))]
      : []),
    ...table(['Juror', 'Voice', 'Vote'], ballots),
    ...(summedUp
      ? [
          paragraph(
            muted(
              `The chair (${summedUp}) wrote the ${verdict?.memo ? 'memo' : 'summary'}, and has no vote.`,
            ),
          ),
        ]
      : []),
  ];
}

export const regimeOf = ({ regime }: Dossier): string[] =>
  regime ? [`Regime: ${regime.name}. ${regime.why}`] : [];

export const dataNotesOf = (dossier: Dossier): string[] =>
  [describeCacheAge(dossier) ?? [], dossier.notes].flat();

export const assetTitle = ({ symbol, instrument }: Dossier): string =>
  instrument.name ? `${symbol}, ${instrument.name}` : symbol;

export function assetReport(session: Session, chart: Chart): Body {
  const { dossier, verdict, format } = session;
  const { instrument, timeframe } = dossier;
  const ofMemo = verdict?.memo ? memoPassages(verdict.memo) : [];
  const passages = [...ofMemo, ...findingsIn(session.research), ...debatePassages(session)];
  const numbered = numberQuotations(passages, dossier);
  const evidence = assetEvidence(session, numbered);
  // The memo's quotations have the first numbers, and stand under it.
  const otherQuotations = [...numbered.values()].slice(numberQuotations(ofMemo, dossier).size);
  const supposed = dossier.supposed?.barTime ? ' The last bar is hypothetical, and is added to these.' : '';
  const caption = `${describeOrigin(dossier)}${instrument.currency ? `, in ${instrument.currency}` : ''}.${supposed}`;
  return {
    title: assetTitle(dossier),
    subtitle: `${FORMAT_NAMES[format]} on ${timeframe} bars, as of ${minuteOf(dossier.asOf)} UTC${isTextbook(session.terms.rules) ? ', under the textbook rules' : ''}`,
    verdict: verdict ? verdictCard(session, verdict, evidence) : noVerdict(session),
    sections: [
      ...section('The market', [
        {
          kind: 'chart',
          chart,
          cone: verdict && coneOf(verdict, dossier, chart.candles),
          levels: verdict ? chartLevelsOf(verdict) : [],
          intraday: isIntraday(timeframe),
          caption,
        },
        ...list([...dossier.analystNote, ...regimeOf(dossier)]),
      ]),
      ...section('Notes on the data', list(dataNotesOf(dossier))),
      ...section('Votes', [
        ...voteBlocks(session),
        ...(verdict ? workingBlocks(layOutVerdict(verdict, session)) : []),
      ]),
      ...(verdict ? section(`Risk limits: ${verdict.ruling.result}`, constitutionBlocks(verdict)) : []),
      ...section('The research', researchBlocks(session, evidence)),
      ...section('The debate', debateBlocks(session, evidence)),
      ...section('Quotations', quotations(otherQuotations)),
      ...section('Figures that were worked out', formulaList(passages)),
      ...section('The documents', documentTable(dossier)),
      ...section('What was missing', missingList(dossier)),
      ...section('The facts', evidence.table()),
    ],
  };
}
