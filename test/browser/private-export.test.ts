import { describe, expect, it } from 'vitest';
import { COIN } from '../main/features/review/sessions';
import { hasChromium } from '../support/chromium';
import { THREE_LOSERS, onList } from '../support/harvest';
import { faultsInBothThemes } from './support/faults';
import { button, downloadBy, pickFile, region, sharedWindow, textOf } from './support/window';

describe.skipIf(!hasChromium)('an export with the box unticked', () => {
  const { open, served } = sharedWindow();
  const viewport = { width: 1024, height: 700 };

  /** Under another id, since the window knows its own session. */
  async function exportAndImport(route: string, id: string) {
    const page = await open({ route: `${route}/${id}`, viewport });
    await button(page, 'Export').click();
    const { text } = await downloadBy(page, 'JSON');
    await page.keyboard.press('Escape');
    await page.getByRole('link', { name: 'Sessions', exact: true }).click();
    await pickFile(page, 'Import a session', 'x.json', text.replaceAll(id, [...id].reverse().join('')));
    await page.getByText('Imported and unchecked').waitFor();
    return { page, text };
  }

  it('replays, and shows a size and the prompts as withheld', async () => {
    const { id } = await served().api.debates.start({ ...COIN, capital: '731942', held: '31621.57' });
    const { page, text } = await exportAndImport('debate', id);
    expect(text).not.toMatch(/731,?942|31,?621\.57/);
    await expect.poll(textOf(region(page, 'Verdict'))).toMatch(/BUY.*The size is withheld as private/s);
    expect(await faultsInBothThemes(page)).toEqual([]);
    await page.getByRole('link', { name: 'Replay' }).click();
    await button(page, 'Prompts')
      .or(page.getByRole('tab', { name: 'Prompts' }))
      .click();
    await page.getByText('The prompts were withheld').waitFor();
  });

  it("gives a harvest debate's votes, on numbered positions", async () => {
    const { id } = await served().api.harvest.start(onList(THREE_LOSERS));
    const { page, text } = await exportAndImport('harvest', id);
    expect(text).not.toContain('ALDER');
    await expect.poll(textOf(region(page, 'Result'))).toMatch(/withheld as private.*Position 1/s);
    expect(await faultsInBothThemes(page)).toEqual([]);
  });
});
