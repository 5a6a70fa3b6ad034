import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { csvOf } from '../../../../src/main/features/export/csv';
import { RESEARCH_NOTICE } from '../../../../src/shared/settings/settings';
import { commandLine } from '../../../support/cli';
import { THREE_LOSERS, harvestToEnd, onList } from '../../../support/harvest';
import { panelReply } from '../../../support/scripted-panel';
import { testCore } from '../../../support/test-core';
import { failing, withModel } from '../review/sessions';
import { MAKERS, documentOf, importInto } from './sessions';

const HOSTILE =
  '=HYPERLINK("x") 매수 <img src=x onerror=alert(1)> ![a](https://example.com/a) www.example.com | b\n# c\u001b[2J';
const rowsOf = (csv: string) => parse<Record<string, string>>(csv, { bom: true, columns: true });

describe('reports and tables', () => {
  it("end with the verdict's odds, in a session's CSV and in the list's", async () => {
    const core = testCore();
    const id = await MAKERS['bull-bear'](core);
    const { range, up, right } = core.sessions.read(id).verdict.odds;
    const { items } = await core.library.scoredPage({});
    for (const { text } of [core.exports.session(id, 'csv'), core.exports.list(items)]) {
      const row = rowsOf(text).at(-1);
      expect(Object.keys(row).slice(-12, -10)).toEqual([expect.stringMatching(/^(facts|tags)$/), 'p05']);
      expect([row.p10, row.p90, row.chance_up, row.chance_right].map(Number)).toEqual([
        range.p10,
        range.p90,
        up,
        right,
      ]);
    }
  });

  it('name the fact whose id a model wrote in its sentence', async () => {
    const { core, debate } = await withModel((turn, body) =>
      turn === 'bear1' ? panelReply(body, { thesis: 'It is stretched, as rsi.14 shows.' }) : undefined,
    );
    const { id } = await debate();
    expect(core.exports.session(id, 'md').text).toContain('It is stretched, as RSI-14 (1d) shows.');
    expect(core.exports.session(id, 'json').text).toContain('It is stretched, as rsi.14 shows.');
  });

  it("keep a model's words as text, with its wrong figure marked", async () => {
    const points = [
      { facts: ['rsi.14'], claim: 'RSI is 3.3.', why: 'That is as low as it has been for months.' },
    ];
    const { core, debate } = await withModel((turn, body) =>
      turn === 'bear1' ? panelReply(body, { thesis: HOSTILE, points }) : undefined,
    );
    const { id } = await debate({ rounds: 1 });
    const [html, md, csv] = (['html', 'md', 'csv'] as const).map((to) => core.exports.session(id, to).text);

    expect(html).toMatch(/매수 &lt;img src=x/);
    expect(html).not.toMatch(/<(img|script|link)|href="[^#]/);
    expect(html).toMatch(/<s>3\.3<\/s> ✕ RSI/);
    expect(md).toContain('매수 &lt;img src=x onerror=alert(1)&gt; !\\[a\\](');
    expect(md).not.toMatch(/https:\/\/|www\.|^# c| \| b/m);
    expect(md).toMatch(/~~3\.3~~ \*\*\\\[wrong: RSI/);
    expect(rowsOf(csv).find(({ seat }) => seat === 'bear')).toMatchObject({
      voice: 'stand-in',
      position: '-20',
      text: expect.stringMatching(/^'=HYPERLINK\("x"\) 매수/),
    });
    for (const text of [html, md, csv]) expect(text).not.toContain('\u001b');
    for (const text of [html, md]) expect(text).toContain(RESEARCH_NOTICE);
  });

  it('make no cell a formula, and leave numbers alone', () => {
    const cells = ['=1+1', ' @a', '+1+1', '-1+1', 'a;=b', '-3.5', -20, null];
    const csv = csvOf(
      ['cell', 'end'],
      cells.map((cell) => ({ cell })),
    );
    expect(csv.startsWith('\ufeff')).toBe(true);
    expect(rowsOf(csv).map(({ cell }) => cell)).toEqual([
      "'=1+1",
      "' @a",
      "'+1+1",
      "'-1+1",
      "a;'=b",
      '-3.5',
      '-20',
      '',
    ]);
  });

  it('make no formula where a spreadsheet separates by semicolons, in the orders too', async () => {
    const cellOf = (cell: string) => rowsOf(csvOf(['cell'], [{ cell }]))[0].cell;
    for (const rest of ['-1+SUM(A1)', '- SUM(A1)', '+1 +A1', '-1.+A1', '=A1']) {
      expect.soft(cellOf(`a; ${rest}`)).toBe(`a; '${rest}`);
    }
    expect(cellOf('a;"=A1')).toBe(`a;"'=A1`);
    const prose = 'It fell; -3.2% in a day; +1,200 (net); -4.';
    expect(cellOf(prose)).toBe(prose);

    const core = testCore();
    const { id } = await harvestToEnd(core, onList([{ ...THREE_LOSERS[0], account: 'Main;=A1' }]));
    expect(rowsOf(core.harvestRecords.export(id, 'orders').text)[0].account).toBe("Main;'=A1");
  });

  it.each(['bull-bear', 'war-room', 'harvest'])(
    "give the devil's advocate's case as no vote: %s",
    async (format) => {
      const core = testCore();
      const id = await MAKERS[format](core);
      expect(core.exports.session(id, 'md', true).text).toMatch(
        /### Round 1.*evil's advocate.*neither counted nor scored/s,
      );
      const objections = rowsOf(core.exports.session(id, 'csv', true).text).filter(
        ({ kind }) => kind === 'objection',
      );
      expect(new Set(objections.map(({ vote }) => vote))).toEqual(new Set(['']));
    },
  );

  it('never show a failure as a verdict', async () => {
    const { core, debate } = await withModel(failing('bear1'));
    const { id } = await debate();
    expect(core.exports.session(id, 'md').text).toMatch(/## Verdict: No verdict\n\nThe debate failed/);
    expect(rowsOf(core.exports.session(id, 'csv').text).at(-1)).toMatchObject({
      kind: 'no-verdict',
      vote: '',
    });
  });

  it('say first that a session is hypothetical, or of a backtest', async () => {
    const core = testCore();
    const document = documentOf(core, await MAKERS['war-room'](core));
    const hypothetical = { of: document.id, changes: ['The price falls 10%'] };
    Object.assign(document.events[0].event.terms, { hypothetical, startedBy: 'backtest' });
    const { text } = core.exports.session(importInto(core, document).session.id, 'html');
    expect(text).toMatch(/<b>Hypothetical\..*falls 10%.*<b>Backtest\..*aria-label="Verdict"/s);
  });
});

describe('in a terminal', () => {
  it('exports without overwriting, imports, and lists as CSV', async () => {
    const [here, there] = [commandLine(), commandLine()];
    const { id } = await here.json('demo');
    const file = here.write('session.json', 'mine');
    expect(await here.run('sessions', 'export', id, '--out', file)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('exists already'),
    });
    await here.run('sessions', 'export', id, '--to', 'json', '--out', file, '--force');
    expect(await there.json('sessions', 'import', file)).toMatchObject({ id, imported: true });
    expect((await there.run('sessions', 'export', id, '--to', 'md')).stdout).toContain('> **Sample.**');
    const { stdout } = await there.run('sessions', 'list', '--csv', '--symbol', 'aapl');
    expect(rowsOf(stdout)).toMatchObject([{ id, labels: 'sample, imported', agents: 'rules' }]);
  });
});
