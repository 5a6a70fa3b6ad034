import type { Message } from '../../../../shared/message';
import { moveTogether } from '../../../analysis/splits';
import { hasReceipts, loadListedShare } from '../../../sources/company/sec/listed-share';
import type { Services } from '../../../sources/services';

export type FiledShare = { isIncorporatedInUs: boolean } | { missing: Message };

/** Missing unless the symbol can be the share for which the company files its earnings. */
export async function loadFiledShare(
  services: Services,
  symbol: string,
  asOfMs: number,
): Promise<FiledShare> {
  const found = await loadListedShare(services, symbol, asOfMs);
  if ('missing' in found) return found;
  const { isIncorporatedInUs, mainSymbol } = found.value;
  if (hasReceipts(found.value, asOfMs)) {
    return {
      missing:
        'The company has depositary receipts, each of which may stand for more or less than one share.',
    };
  }
  if (mainSymbol === null || mainSymbol === symbol) return { isIncorporatedInUs };

  // Another class of the common stock moves with it from day to day. A preferred share or a note does not.
  const { markets } = services;
  const [own, main] = await Promise.all([markets.tape(symbol, asOfMs), markets.tape(mainSymbol, asOfMs)]);
  if ('missing' in own) return own;
  return 'value' in main && moveTogether(own.value.candles, main.value.candles)
    ? { isIncorporatedInUs }
    : { missing: `The filed earnings are those of ${mainSymbol}, and this may be another kind of security.` };
}
