import { expect, it, describe } from 'vitest';
import { hasChromium } from '../support/chromium';
import { THREE_LOSERS, harvestToEnd, onList } from '../support/harvest';
import { storeAgain } from '../support/stored-sessions';
import { debateToEnd, onGenerated, testCore } from '../support/test-core';
import { button, enter, goTo, pickFile, region, sharedWindow, textOf } from './support/window';

describe.skipIf(!hasChromium)('the library, with no network', () => {
  const { open, served } = sharedWindow();

  it('pages, searches, keeps notes, deletes with undo, and compares by keyboard', async () => {
    const core = testCore({ home: served().home });
    const first = await debateToEnd(core, onGenerated('BTC/USDT'));
    for (let copy = 0; copy < 110; copy++) storeAgain(core, first, { bars: [] });
    const room = await debateToEnd(core, onGenerated('BRK.B'));
    await harvestToEnd(core, onList(THREE_LOSERS));
    const page = await open({ route: 'sessions' });
    await page.getByText('The newest 50 sessions').waitFor();
    await page.getByRole('group', { name: 'Sessions' }).evaluate((list) => list.scrollTo(0, 9999));
    await page.getByText('The newest 100 sessions').waitFor();
    expect(await page.getByRole('row').count()).toBeLessThan(70);

    await page.keyboard.press('/');
    await page.keyboard.type('brk.b');
    await page.getByRole('link', { name: 'BRK.B' }).click();
    await button(page, 'Add tags or notes').click();
    await enter(page, 'Add a tag', 'Earnings, long');
    await page.getByLabel('What I did').fill('삼성전자를 대신 샀다');
    await goTo(page, 'Sessions');
    await page.getByRole('searchbox').fill('전자');
    await expect.poll(textOf(page.locator('mark')), { timeout: 8000 }).toBe('전자');
    expect(await page.getByRole('row').last().innerText()).toMatch(/#earnings.*#long/s);

    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Delete');
    await page.getByText('No session matches').waitFor();
    expect(() => core.sessions.read(room.id)).toThrow(/was deleted/);
    await button(page, 'Undo').press('Enter');
    await page.getByRole('link', { name: 'BRK.B' }).press('Space');
    await button(page, 'Show all').click();
    await page.getByRole('checkbox', { name: 'BTC/USDT' }).first().check();
    await button(page, 'Compare').click();
    expect(page.url()).toMatch(new RegExp(`#/compare/${room.id}/\\w{12}$`));

    await page.keyboard.press('Control+k');
    await page.getByRole('dialog').getByRole('combobox').fill('대신');
    await expect
      .poll(textOf(page.getByRole('dialog').getByRole('option')), { timeout: 8000 })
      .toMatch(/^BRK.B .file. as of/);
    await page.keyboard.press('Enter');
    expect(await page.getByLabel('What I did').inputValue()).toBe('삼성전자를 대신 샀다');
  });

  it('saves a backup and restores it in Settings', async () => {
    const { api } = served();
    const { id } = await api.debates.start(onGenerated('SOL/USDT'));
    await Array.fromAsync(await api.sessions.watch({ id }));
    const page = await open({ route: 'settings' });
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Save a backup').click(),
    ]);
    await api.library.delete({ ids: [id] });
    await expect(api.library.journal({ id })).rejects.toThrow(/restore it from the bin/);
    await api.library.emptyBin();

    await pickFile(page, 'Restore from a file…', 'prices.csv', 'date,close');
    await page.getByText('prices.csv is not a Rostrum backup').waitFor();
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      button(page, 'Restore from a file…').click(),
    ]);
    await chooser.setFiles(await download.path());
    await button(page, 'Replace my data').click();
    await region(page, 'Backup').getByText('Before a restore', { exact: true }).waitFor();
    expect((await api.library.page({ text: 'sol/usdt' })).items).toMatchObject([{ id }]);
  });

  it('deletes only the selected sessions that are listed', async () => {
    const core = testCore({ home: served().home });
    const hidden = await debateToEnd(core, onGenerated('OAK/USDT'));
    const listed = await debateToEnd(core, onGenerated('ELM/USDT'));
    const page = await open({ route: 'sessions' });
    await page.getByRole('checkbox', { name: 'OAK/USDT' }).check();
    await page.getByRole('searchbox').fill('elm/usdt');
    await button(page, 'Unselect 1 (1 not in this list)').waitFor();
    expect(await button(page, 'Delete').isDisabled()).toBe(true);
    await page.getByRole('checkbox', { name: 'ELM/USDT' }).check();
    await button(page, 'Delete').click();
    await page.getByText('Moved 1 session to the bin').waitFor();
    expect(() => core.sessions.read(listed.id)).toThrow(/was deleted/);
    expect(core.log.has(hidden.id)).toBe(true);
  });
});
