import { expect, it } from 'vitest';
import { commandLine } from '../../../support/cli';
import { GIVEN_VERDICT, NEAR_100, OLD_VERDICT, withVerdict } from '../../../support/given-verdict';
import { debateToEnd, onGenerated, testCore } from '../../../support/test-core';
import { importInto, jsonOf } from './sessions';

const ID = 'abcdef012345';

async function given(fields: object) {
  const core = testCore();
  const { id } = await debateToEnd(core, { ...onGenerated('ACME', NEAR_100), format: 'bull-bear' });
  const document = withVerdict(jsonOf(core, id), ID, fields);
  await importInto(core, document);
  const [html, md] = (['html', 'md'] as const).map((format) => core.exports.session(ID, format, true).text);
  return { document, html, md };
}

const inOrder = (...parts: string[]) => new RegExp(parts.join('[^]*?'));

it('gives the plan first and the working last, in both reports and in the terminal', async () => {
  const { document, html, md } = await given(GIVEN_VERDICT);
  const cli = commandLine();
  await cli.run('sessions', 'import', cli.write('session.json', document));
  const { stdout } = await cli.run('sessions', 'show', ID);
  const terminal = stdout.slice(stdout.indexOf('Verdict: BUY')).replace(/\s+/g, ' ');

  for (const text of [html.slice(html.indexOf('aria-label="Verdict"')), md, terminal]) {
    expect(text).toMatch(
      inOrder(
        'Buy with 10.0% of your capital',
        '(The evidence favours|No trade now)',
        'Entry',
        '100.00',
        '88.00',
        '-12.0%, 22% chance of a touch',
        '124.00',
        '\\+24.0%, 7% chance of a touch',
        'The case (for|against)',
        'What would change the call',
        'below 99.50',
        'The odds',
        'between 80.00 \\(-20.0%\\) and 116.00',
        'Earnings are due',
        'The vote is thin',
        'Consensus',
        'Evidence quality',
      ),
    );
    expect(text.slice(0, text.indexOf('The vote is thin'))).not.toMatch(/Consensus|Confidence|Position \d/);
  }
});

it("gives a HOLD's odds before the levels that would make it a trade", async () => {
  const { md } = await given({ ...GIVEN_VERDICT, action: 'HOLD', headline: 'HOLD', plan: null });
  expect(md).toMatch(inOrder('## Verdict: HOLD', 'The odds', 'What would make it a trade'));
  expect(md).not.toContain('Entry');
});

it("ends the report's cone at the range, and keeps the labels apart and inside the drawing", async () => {
  const { html } = await given(GIVEN_VERDICT);
  const drawings = [...html.matchAll(/<svg.*?viewBox="0 0 \d+ (\d+)".*?<\/svg>/g)];
  expect(drawings).toHaveLength(2);
  for (const [svg, height] of drawings) {
    const lineAt = (kind: string) => Number(svg.match(`class="level ${kind}" d="M0 ([\\d.]+)`)[1]);
    const priceAt = (y: number) => 88 + (36 * (y - lineAt('stop'))) / (lineAt('target') - lineAt('stop'));
    const spanOf = (band: string) => {
      const points = svg.match(`class="cone ${band}" points="(.*?)"`)[1].split(' ');
      const prices = points.map((point) => Math.round(priceAt(Number(point.split(',')[1]))));
      return [Math.min(...prices), prices[0], Math.max(...prices)];
    };
    expect([spanOf('outer'), spanOf('inner')]).toEqual([
      [80, 100, 116],
      [92, 100, 108],
    ]);

    const labels = [
      ...svg.matchAll(/<text class="(?:entry|stop|target|change|close)" x="[\d.]+" y="([\d.]+)"/g),
    ]
      .map(([, y]) => Number(y))
      .toSorted((a, b) => a - b);
    expect(labels.length).toBeGreaterThanOrEqual(4);
    const edges = [0, ...labels, Number(height)];
    for (const [index, y] of edges.slice(1).entries()) expect(y - edges[index]).toBeGreaterThan(12);
  }
});

it('shows an older verdict with its plan, and with no odds or cone', async () => {
  const { html, md } = await given(OLD_VERDICT);
  expect(md).toMatch(inOrder('Buy with 10.0%', 'Stop: \\*\\*88.00\\*\\* \\(-12.0%\\)'));
  expect(html).not.toMatch(/<polygon|The odds|chance of a touch|undefined|NaN/);
});
