import { indexFacts } from '../../../../shared/dossier/dossier';
import { aside, say } from '../../../../shared/message';
import { powerHeats, speedHeats } from '../../../analysis/chip-race';
import { loadBenchmark } from '../../../sources/chips/mlperf';
import { doesNotApply, lacksData, type DeskWork } from '../desk';
import { makersTable, testsTable } from './exhibits';
import { addAssumptions, assumptionsAt, noResult, powerFacts, roleFact, speedFacts } from './facts';

export const chipsDesk: DeskWork = async ({ instrument, asOfMs }, sheet, { web, settings }) => {
  const company = settings.chips.companies.find(({ symbol }) => symbol === instrument.symbol.toUpperCase());
  if (!company || instrument.assetClass === 'crypto') {
    return doesNotApply(
      say`It speaks only on the makers of AI accelerators, their suppliers and their large buyers${aside(', as listed in Settings')}.`,
    );
  }
  const benchmark = await loadBenchmark(web, asOfMs);
  if ('missing' in benchmark) {
    sheet.lack('MLPerf results', benchmark.missing);
    return lacksData(say`${benchmark.missing} Assumptions alone make no vote.`);
  }

  const { round, knownAtMs, results, notes } = benchmark;
  const source = `derived from MLPerf Inference ${round}; not an official MLPerf result`;
  const [speed, power] = [speedHeats(results), powerHeats(results)];
  sheet.add({ source, knownAtMs }, [...speedFacts(speed), ...powerFacts(power)]);
  if (power.length === 0)
    sheet.lack('Work per watt', 'No two makers published their power in the same test.');
  sheet.lack('MLPerf Training results', 'MLCommons publishes them as logs, with no summary file to read.');
  sheet.add({ source: 'your settings', knownAtMs: asOfMs }, [roleFact(company)]);
  addAssumptions(sheet, assumptionsAt(settings.chips.assumptions, asOfMs));

  const facts = indexFacts(sheet.facts);
  return {
    ...(!facts.has(`chips.${company.maker}.speed`) && lacksData(noResult(company.maker))),
    exhibits:
      speed.length > 0 ? [makersTable(facts, company, source), testsTable([...speed, ...power], source)] : [],
    notes,
  };
};
