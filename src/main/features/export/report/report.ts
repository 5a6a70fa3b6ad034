import { isOnOneAsset, byKind, type StoredSession } from '../../../../shared/debate/any-session';
import { labelsOf, type Chart, type SessionSummary } from '../../../../shared/debate/session-views';
import { WITHHELD_NOTICE } from '../../../../shared/export/withheld';
import type { FollowUp } from '../../../../shared/followup/follow-up';
import { IMPORTED_NOTICE } from '../../../../shared/harvest/audit';
import type { OrdersStatus } from '../../../../shared/harvest/orders';
import { NOTE_FIELDS, type Journal } from '../../../../shared/library/journal';
import { describeUsage } from '../../../../shared/model-wording';
import { RESEARCH_NOTICE } from '../../../../shared/settings/settings';
import { assetReport } from './asset-report';
import { auditReport } from './audit-report';
import { headed, minuteOf, paragraph, section, type Body, type Report, type Section } from './blocks';
import { followUpSections } from './follow-ups';
import { harvestReport } from './harvest-report';

export interface ReportSource {
  session: StoredSession;
  summary: SessionSummary;
  journal: Journal;
  followUps: FollowUp[];
  /** Asked only of a session on one asset. */
  chart(): Chart;
  /** Asked only of a harvest debate that has a plan. */
  ordersStatus(): OrdersStatus;
}

function labelsFor({ summary, session }: ReportSource): Report['labels'] {
  const meanings: Record<string, string> = {
    Hypothetical: `A what-if on changed inputs, never scored. Changed: ${summary.hypothetical?.changes.join('; ')}`,
    Backtest: 'One decision of a backtest on past prices. It was not a call at the time.',
    Sample: "Argued on Rostrum's bundled sample of old prices, not on today's market.",
    Imported: IMPORTED_NOTICE,
  };
  // The summary of an imported decision does not name its backtest, which is not here.
  const startedBy = isOnOneAsset(session) ? session.terms.startedBy : undefined;
  const labels = labelsOf({ ...summary, startedBy }).flatMap(({ text: name }) => {
    const meaning = meanings[name];
    return meaning ? [{ name, meaning }] : [];
  });
  return isOnOneAsset(session) && session.terms.blind
    ? [...labels, { name: 'Blind', meaning: 'The name and dates were hidden, and prices start from 100.' }]
    : labels;
}

function journalSections(journal: Journal): Section[] {
  const written = (['did', 'note'] as const).flatMap((field) =>
    headed(
      NOTE_FIELDS[field],
      journal[field].split('\n').flatMap((line) => (line.trim() ? paragraph(line) : [])),
    ),
  );
  const tags = journal.tags.length > 0 ? [paragraph(`Tags: ${journal.tags.join(', ')}`)] : [];
  return section('Journal', [...tags, ...written]);
}

function bodyOf({ session, chart, ordersStatus }: ReportSource): Body {
  return byKind(session, {
    asset: (debate) => assetReport(debate, chart()),
    harvest: (harvest) => harvestReport(harvest, ordersStatus),
    imported: ({ audit }) => auditReport(audit),
  });
}

/** It shows all that it is given. */
export function reportOf(source: ReportSource): Report {
  const { session, summary, journal, followUps } = source;
  const body = bodyOf(source);
  const usage =
    'usage' in session && summary.models.length > 0 ? ` Models: ${describeUsage(session.usage)}.` : '';
  return {
    ...body,
    // A debate on a past date must not pass for a call that was made then.
    subtitle: !isOnOneAsset(session)
      ? body.subtitle
      : `${body.subtitle}. Run on ${summary.createdAt.slice(0, 10)}.`,
    labels: labelsFor(source),
    sections: [...journalSections(journal), ...body.sections, ...followUpSections(session, followUps)],
    footer: [
      ...(summary.withheld ? [WITHHELD_NOTICE] : []),
      RESEARCH_NOTICE,
      `Session ${session.id}, stored ${minuteOf(summary.createdAt)} UTC. A rule agent applies fixed rules to the facts; any other voice is a language model.${usage}`,
    ],
  };
}
