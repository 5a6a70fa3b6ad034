import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { study, studyAt } from '../src/main/analysis/study';
import { gather } from '../src/main/features/debates/research';
import { importSeries } from '../src/main/features/prices/series';
import { FORMATS } from '../src/main/debate/formats';
import { debateByRules } from '../src/main/debate/round-loop';
import { buildDossier } from '../src/main/dossier/dossier';
import { readPriceFile, symbolFromFileName } from '../src/main/sources/files/price-file';
import { DEFAULT_RULES as rules } from '../src/shared/settings/rules';
import { sessionOn } from '../test/support/made-up-session';
import { asFile, testCore } from '../test/support/test-core';
import { hasTestData, testData } from '../test/support/test-data';

const EVERY_BARS = 90;
const FIRST_BAR = 260;

const fileAt = (...path) => asFile(path.at(-1), readFileSync(testData(...path)));

async function* debates(name, services) {
  const symbol = symbolFromFileName(name);
  const history = readPriceFile(readFileSync(testData('prices', name)), {
    name,
    symbol,
    asOfMs: undefined,
    nowMs: Date.now(),
  });
  if (history.timeframe !== '1d') return;
  const newsName = `${symbol.split('/')[0]}.csv`;
  const newsFile = existsSync(testData('news', newsName)) ? fileAt('news', newsName) : undefined;
  const whole = study(history.candles, '1d');
  for (let index = FIRST_BAR; index < history.candles.length; index += EVERY_BARS) {
    const asOfMs = history.candles[index].closedAt;
    const bars = studyAt(whole, asOfMs);
    const subject = { ...history, asOfMs, bars, daily: bars, horizonDays: 30, heldShare: null };
    for (const format of ['bull-bear', 'war-room'] as const) {
      const { desks, defaultRounds } = FORMATS[format];
      const gathered = await gather(subject, { desks, rules, newsFile, maySpend: false }, services);
      yield debateByRules(
        sessionOn(buildDossier(subject, gathered, rules), { format, maxRounds: defaultRounds }),
      );
    }
  }
}

it.skipIf(!hasTestData)("the rule agents' mix of votes on real prices", async () => {
  const core = testCore();
  const files = ['macro', 'sentiment'].flatMap((folder) =>
    readdirSync(testData(folder)).map((name) => fileAt(folder, name)),
  );
  importSeries(core.series, { files }, Date.now());

  const counts = {};
  const count = (row, column) => ((counts[row] ??= {})[column] = (counts[row][column] ?? 0) + 1);
  const marked = [];
  for (const name of readdirSync(testData('prices'))) {
    for await (const { format, rounds, verdict } of debates(name, core.services())) {
      count(format, verdict.action);
      if (verdict.action !== verdict.proposed) count(format, 'vetoed or overruled');
      const points = rounds.flatMap(({ statements }) => statements.flatMap((statement) => statement.points));
      marked.push(
        ...points
          .filter(({ check }) => check === 'contradicted' || check === 'unsupported')
          .map(({ text }) => text),
      );
      if (!verdict.panel) continue;
      for (const statement of rounds[0].statements)
        count(statement.agent, 'vote' in statement ? statement.vote : 'abstains');
      const backers = verdict.panel.final.votes.filter(({ vote }) => vote === verdict.proposed);
      if (verdict.proposed !== 'HOLD' && backers.length === 1) count(backers[0].agent, 'carries it alone');
    }
  }
  console.table(counts, ['BUY', 'HOLD', 'SELL', 'abstains', 'carries it alone', 'vetoed or overruled']);
  console.log(`Points that the figure check marked: ${marked.length}`, marked.slice(0, 10));
  expect(Object.keys(counts)).toHaveLength(10);
});
