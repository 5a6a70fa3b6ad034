import { closeName } from '../../../shared/debate/levels-wording';
import type { Verdict } from '../../../shared/debate/verdict';
import type { Session } from '../../../shared/debate/session';
import type { Fact } from '../../../shared/dossier/dossier';
import { FactSheet, reading, type FactDraft } from '../../dossier/fact-sheet';

/** The verdict's own figures, as facts that the chair can cite and the check knows. They are never amounts of money. */
export function verdictFacts({ dossier, terms }: Session, verdict: Verdict): Fact[] {
  const { odds, plan, holderStop, levels = [], shareOfCapital, sellShare } = verdict;
  const price = (id: string, label: string, value: number | undefined): FactDraft =>
    reading(`verdict.${id}`, label, value ?? null, 'price');
  const percent = (id: string, label: string, value: number | null): FactDraft =>
    reading(`verdict.${id}`, label, value, 'percent');
  // Whole percentages, as the verdict shows them.
  const share = (id: string, label: string, value: number | null | undefined): FactDraft =>
    percent(id, label, typeof value === 'number' ? Math.round(value * 100) : null);
  const asOfMs = Date.parse(dossier.asOf);
  const sheet = new FactSheet(dossier.instrument.currency, asOfMs);
  sheet.add({ source: 'the verdict', knownAtMs: asOfMs }, [
    share('right', 'Chance that the call is right', odds?.right),
    // The verdict shows one of the two, which differ by the costs of trading and by the record of such calls.
    share('up', 'Chance of ending the horizon higher', odds?.right === null ? odds.up : null),
    price('low', 'Low end of the range that holds 8 outcomes in 10', odds?.range.p10),
    price('high', 'High end of the range that holds 8 outcomes in 10', odds?.range.p90),
    price('entry', 'Planned entry', plan?.entry),
    price('stop', plan ? 'Planned stop' : 'Stop for a holder', plan?.stop ?? holderStop?.price),
    share('stop_chance', 'Chance of touching the stop', odds?.stopTouched ?? holderStop?.chance),
    price('target', 'Planned target', plan?.target),
    share('target_chance', 'Chance of touching the target', odds?.targetTouched),
    percent('size', 'Planned size, share of capital', plan && shareOfCapital && Math.abs(shareOfCapital)),
    share('sold', 'Share of a holding to sell', sellShare),
    percent('cap', 'Cap on one asset, share of capital', terms.rules.assetCap),
    percent('loss_limit', 'Limit on the loss of one trade, share of capital', terms.rules.lossPerTrade),
    ...levels
      .filter(({ basis }) => basis.kind !== 'stop')
      .map(({ side, timeframe, price: level }) =>
        price(side, `Level ${side} which a ${closeName(timeframe)} reopens the call`, level),
      ),
  ]);
  return sheet.facts;
}
