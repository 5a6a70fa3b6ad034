import { DAY_MS, isoDate } from '../../../../shared/time';
import { holdersChange } from '../../../analysis/ownership/holders';
import type { Known } from '../../../sources/company/yahoo/client';
import type { Summary } from '../../../sources/company/yahoo/summary';
import { YAHOO_NAME } from '../../../sources/markets/yahoo/client';
import type { FactSheet } from '../../fact-sheet';

const CHANGE = 'Change in institutional holdings';
const QUARTER_MS = 93 * DAY_MS;
/** Holders have 45 days to report a quarter. */
const CURRENT_FOR_MS = 2 * QUARTER_MS;

export function addHolders(sheet: FactSheet, summary: Known<Summary>, asOfMs: number): void {
  if ('missing' in summary) return sheet.lack(CHANGE, summary.missing);
  const { holdings, heldByInstitutions: held, lastSplitAt } = summary.value;
  const knownAtMs = summary.knownAt;
  sheet.add({ source: YAHOO_NAME, knownAtMs }, [
    { id: 'holders.share', label: 'Institutional ownership', value: held, scale: 'percent', kind: 'reading' },
  ]);
  const latest = holdersChange(
    holdings.filter(({ reportedFor }) => reportedFor <= asOfMs && asOfMs - reportedFor <= CURRENT_FOR_MS),
  );
  if (!latest) return sheet.lack(CHANGE, `${YAHOO_NAME} has no recent reports from its holders.`);
  if (lastSplitAt !== null && lastSplitAt > latest.reportedFor - QUARTER_MS) {
    return sheet.lack(CHANGE, 'A recent split could pass for a change in holdings.');
  }
  sheet.add(
    { source: `${YAHOO_NAME}, largest holders, quarter to ${isoDate(latest.reportedFor)}`, knownAtMs },
    [{ id: 'holders.change', label: CHANGE, value: latest.change, scale: 'percent', kind: 'reading' }],
  );
}
