import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { profileFromFlag } from '../../../../src/shared/portfolio/tax-profile';
import { commandLine } from '../../../support/cli';
import { clockAt } from '../../../support/clock-at';
import { testCore } from '../../../support/test-core';

const HISTORY = `date,type,symbol,quantity,price,account
2024-02-01,buy,ALDER,50,20,Main
2026-03-02,buy,ALDER,60,100,Main
2026-04-01,buy,ALDER,40,90,Main`;

describe('from the command line', () => {
  it('a plan is recorded, its gains are exported, and buying back is warned of', async () => {
    const cli = commandLine({ env: clockAt('2026-12-10T15:00:00Z') });
    const said = async (...args: string[]) => {
      const { stdout, stderr } = await cli.run(...args);
      return (stdout + stderr).replaceAll(/\s+/g, ' ');
    };
    const { settings } = testCore({ home: cli.home });
    const gainsElsewhere = [{ year: 2026, term: 'short' as const, amount: '50000' }];
    settings.update({ taxProfile: { ...profileFromFlag('us'), gainsElsewhere } });
    settings.update({ taxProfile: profileFromFlag('uk') });
    await cli.run('portfolio', 'import', cli.write('history.csv', HISTORY));
    await cli.run('portfolio', 'price', 'ALDER', '40', '--currency', 'USD');

    const { session_id: id, tax_profile: profile } = await cli.json('harvest', '--tax', 'us');
    expect(profile.gainsElsewhere).toEqual(gainsElsewhere);
    settings.update({ taxProfile: profile });
    expect(await said('sessions', 'show', id, '--what-if', '3')).toMatch(
      /Sell: Harvest everything.* 1 ALDER Main 2026-03-02 60 40.00 0.00 2,400.00 6,000.00 0.00 -3,600.00 .*Name each lot to your broker/,
    );
    const record = ['portfolio', 'record', id, '--what-if', '3'];
    expect(await said(...record, '--quantity', 'alder=5')).toContain('2 is 40 ALDER of 2026-04-01');
    expect(await said(...record, '--price', 'alder=41', '--fee', '2=1')).toContain('Recorded 2 sales');
    expect(await said(...record)).toContain('nothing was added');

    const { realised, doNotBuy } = await cli.json('portfolio', 'show');
    expect(realised).toMatchObject([
      { year: 2026, short: '-5501.00', sales: [{ gain: '-3540.00', term: 'short' }, { gain: '-1961.00' }] },
    ]);
    expect(doNotBuy).toMatchObject([{ symbol: 'ALDER', to: '2027-01-09', loss: '5501.00' }]);
    expect(await said('portfolio', 'show')).toMatch(
      /Do not buy .* ALDER 2027-01-09 5,501.00.* 2026 2 -5,501.00/,
    );

    const buy = ['portfolio', 'add', 'buy', 'alder', '--quantity', '10', '--amount', '1,000.00'];
    expect(await said(...buy, '--account', 'Fidelity Roth IRA')).toMatch(
      /taken to be sheltered.*wash sale, which disallows up to 550.10 USD of the loss, for good/,
    );
    expect(await said(...buy, '--account', 'Nest egg', '--kind', 'sheltered')).toContain(
      'Nest egg is sheltered',
    );
    expect((await cli.json('portfolio', 'notes')).map(({ key }) => key)).toEqual([
      'price ALDER',
      'account Nest egg',
    ]);

    const file = join(cli.home, 'gains.csv');
    await cli.run('portfolio', 'realised', '--year', '2026', '--csv', file);
    expect(readFileSync(file, 'utf8')).toContain(
      'I,60 sh. ALDER,03/02/2026,12/10/2026,2460.00,6000.00,W,1180.00,-2360.00',
    );
  });
});
