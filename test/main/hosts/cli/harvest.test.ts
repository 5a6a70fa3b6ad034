import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { commandLine } from '../../../support/cli';
import { THREE_LOSERS } from '../../../support/harvest';

/** As another program might write it. */
const FOREIGN = {
  session_id: 'debate_1',
  started_at: '2025-03-04T10:11:12.123456',
  ended_at: '2025-03-04T10:12:00',
  total_rounds: 1,
  final_status: 'consensus_reached',
  positions: [{ symbol: 'ALDER', tax_saving: 1 }],
  final_strategy: { ALDER: 'HARVEST' },
  supervisor_conclusion: 'Sell it.',
  rounds: [
    {
      round_number: 1,
      supervisor_feedback: 'Agreed.',
      consensus_status: 'Full',
      agent_statements: [
        { agent: 'TaxOptimizer', position: 'HARVEST', confidence: 90, key_points: ['A large loss'] },
      ],
    },
  ],
};

describe('rostrum harvest', () => {
  it('prints the audit file, with its own savings, and reads it back', async () => {
    const cli = commandLine();
    const [first, ...rest] = THREE_LOSERS;
    const list = cli.write('list.json', JSON.stringify([{ ...first, tax_saving: 1234 }, ...rest]));
    const folder = join(cli.home, 'audits');
    const audit = await cli.json('harvest', list, '--tax', 'flat:0.3', '--audit', folder);
    expect(audit.positions).toMatchObject([
      { ...first, loss_amount: 100_000, tax_saving: 30_000, stated_tax_saving: 1234 },
      { symbol: 'CEDAR', tax_saving: 18_000 },
      { symbol: 'BIRCH', tax_saving: 3750 },
    ]);
    expect(audit).toMatchObject({ total_tax_saving: 51_750, total_rounds: audit.rounds.length });

    const { stdout } = await cli.run(
      'sessions',
      'show',
      audit.session_id,
      '--audit',
      folder,
      '--weights',
      'risk=2',
    );
    expect(stdout).toMatch(/the file gives a saving of 1,234.00[^]*/);
    expect(stdout).toContain('Your weights');
    const files = readdirSync(folder).sort();
    expect(files.join(' ')).toMatch(/^(multi_turn_debate_\d{8}_\d{6})\.json \1_2\.json$/);
    expect(await cli.json('sessions', 'import', join(folder, files[0]))).toMatchObject({
      imported: true,
      rounds: audit.rounds,
    });
    expect((await cli.json('sessions', 'list')).map(({ origin }) => origin)).toEqual([
      'imported',
      'portfolio',
    ]);
    expect((await cli.run('harvest', '--tax', 'us')).stderr).toContain('The portfolio is empty');
  });

  it("imports another program's file once, and refuses a broken one whole", async () => {
    const cli = commandLine();
    const text = JSON.stringify(FOREIGN);
    const { id } = await cli.json('sessions', 'import', cli.write('a.json', text));
    await cli.run('sessions', 'import', cli.write('b.json', text));
    expect((await cli.run('sessions', 'show', id)).stdout).toMatch(/Imported and unchecked[^]*A large loss/);
    for (const broken of [text.slice(0, -20), text.replace('"position":"HARVEST"', '"position":"MAYBE"')]) {
      expect(await cli.run('sessions', 'import', cli.write('c.json', broken))).toMatchObject({
        code: 2,
        stdout: '',
      });
    }
    expect(await cli.json('sessions', 'list')).toHaveLength(1);
  });

  it('takes the profile from flags, and refuses one that the rules have no use for', async () => {
    const cli = commandLine();
    const list = cli.write('list.json', JSON.stringify(THREE_LOSERS));
    const { positions } = await cli.json(
      'harvest',
      list,
      '--tax',
      'in',
      '--short-gains',
      '500000',
      '--income',
      '1500000',
    );
    // 20% with 4% cess, on a short-term loss of 60,000.
    expect(positions.find(({ symbol }) => symbol === 'CEDAR').tax_saving).toBe(12_480);
    expect(await cli.run('harvest', list, '--tax', 'us', '--gains', '5')).toMatchObject({ code: 2 });
  });

  it('refuses a flag that it would otherwise ignore', async () => {
    const cli = commandLine();
    const list = cli.write('list.json', JSON.stringify(THREE_LOSERS));
    const { id } = await cli.json('demo');
    const { session_id: harvest } = await cli.json('harvest', list, '--tax', 'flat:30', '--rounds', '1');
    for (const [words, why] of [
      [['sessions', 'show', id, '--orders', join(cli.home, 'orders.csv')], '--orders is for harvest'],
      [['sessions', 'show', id, '--audit', cli.home], '--audit is for harvest'],
      [['sessions', 'resume', harvest, '--seat', 'bull=rules'], 'no seat "bull"'],
      [['harvest', list, '--tax', 'flat:30', '--carried', '5'], '--carried does not apply'],
      [['harvest', '--tax', 'us', '--account', 'IRA'], 'how to read a file'],
    ]) {
      expect(await cli.run(...words)).toMatchObject({ code: 2, stderr: expect.stringContaining(why) });
    }
  });
});
