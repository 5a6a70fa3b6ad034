import { DAY_MS, isoDate } from '../../../../shared/time';
import type { Message } from '../../../../shared/message';
import type { ShortInterest } from '../../../sources/company/finra/short-interest';
import type { Known } from '../../../sources/company/yahoo/client';
import type { Summary } from '../../../sources/company/yahoo/summary';
import { YAHOO_NAME } from '../../../sources/markets/yahoo/client';
import { reading, type FactSheet, type Provenance } from '../../fact-sheet';

type Published = { value: ShortInterest; knownAt: number } | { missing: Message };
type Report = ShortInterest & Provenance;

/** By then two newer reports are due. */
const CURRENT_FOR_MS = 45 * DAY_MS;
/** How long Yahoo may take to restate a float. */
const RESTATING_MS = 30 * DAY_MS;
const OF_FLOAT = 'Short interest, share of float';

/** FINRA's report, or else Yahoo's copy of it. */
function currentReport(finra: Published, summary: Known<Summary>, asOfMs: number): Report | undefined {
  const reports: Report[] = [];
  if ('value' in finra) reports.push({ ...finra.value, source: 'FINRA', knownAtMs: finra.knownAt });
  if ('value' in summary && summary.value.short)
    reports.push({ ...summary.value.short, source: YAHOO_NAME, knownAtMs: summary.knownAt });
  return reports.find(({ settledOn }) => settledOn <= asOfMs && asOfMs - settledOn <= CURRENT_FOR_MS);
}

function addShareOfFloat(sheet: FactSheet, report: Report, summary: Known<Summary>): void {
  if ('missing' in summary) return sheet.lack(OF_FLOAT, summary.missing);
  const { float, lastSplitAt } = summary.value;
  if (float === null) return sheet.lack(OF_FLOAT, `${YAHOO_NAME} has no float for this share.`);
  if (lastSplitAt !== null && lastSplitAt > report.settledOn - RESTATING_MS) {
    return sheet.lack(OF_FLOAT, 'After a recent split, the report and the float may count different shares.');
  }
  const source = [...new Set([report.source, YAHOO_NAME])].join(' and ');
  sheet.add({ source, knownAtMs: Math.max(report.knownAtMs, summary.knownAt) }, [
    reading('short.float', OF_FLOAT, (report.shares / float) * 100, 'percent'),
  ]);
}

export function addShortInterest(
  sheet: FactSheet,
  finra: Published,
  summary: Known<Summary>,
  asOfMs: number,
): void {
  const report = currentReport(finra, summary, asOfMs);
  if (!report) {
    return sheet.lack(
      'Short interest',
      'missing' in finra ? finra.missing : "FINRA's last report is too old.",
    );
  }
  sheet.add({ ...report, source: `${report.source}, settled ${isoDate(report.settledOn)}` }, [
    reading('short.shares', 'Shares sold short', report.shares, 'amount', { unit: 'shares' }),
    reading('short.days', 'Days to cover', report.daysToCover, 'number', { unit: 'days' }),
  ]);
  addShareOfFloat(sheet, report, summary);
}
