import { sumOfSizes } from '../../exact';
import { whyKindNotHandled } from '../../instruments';
import { readHistory } from '../../readers/history';
import { defineLayout } from '../../table/layout';
import type { Line } from '../../table/line';
import { accountReader, BROKER, marketOf } from './statement';
import { actionOf, closesLong, codesOf, isForex, oneLevel, TRADES } from './trades';

/** A Flex query has whichever columns the user chose. */
export const ibkrFlexTrades = defineLayout({
  name: 'Interactive Brokers Flex trades',
  broker: BROKER,
  columns: {
    account: 'clientaccountid',
    level: 'levelofdetail',
    kind: 'assetclass',
    symbol: 'symbol',
    isin: 'isin',
    name: 'description',
    date: 'datetime|tradedate',
    action: 'buy/sell',
    quantity: 'quantity',
    price: 'tradeprice',
    currency: 'currencyprimary',
    fee: 'ibcommission',
    feeCurrency: 'ibcommissioncurrency',
    taxes: 'taxes',
    opens: 'open/closeindicator',
    code: 'notes/codes',
    multiplier: 'multiplier',
  },
  required: ['date', 'quantity', 'price', ['symbol', 'isin'], ['currency', 'fee']],
  numbers: ['quantity', 'price', 'fee', 'taxes'],
  dates: ['date'],
  read(section, out) {
    const symbol = (line: Line<'symbol' | 'isin'>): string => line.text('symbol') || line.code('isin');
    const codes = (line: Line<'opens' | 'code'>): string[] => [
      ...line.text('opens').split(';'),
      ...codesOf(line),
    ];
    readHistory(oneLevel(section.lines, [/^order/i, /^execution/i], out), out, {
      vocabulary: TRADES,
      account: accountReader(section, out),
      currency: (line) => line.code('currency') || null,
      symbol,
      security: (line) => ({ isin: line.code('isin'), market: marketOf(line.code('currency')) }),
      action: (line) => actionOf(line, codes(line), line.text('action')),
      multiplier: (line) => line.number('multiplier'),
      isCash: isForex,
      whyNotHandled(line) {
        if (symbol(line) || line.has('symbol')) return whyKindNotHandled(line.text('kind'));
        out.note(
          'Rows with no ISIN are left out as currency conversions or options: add Symbol to the query to be sure.',
        );
        return 'It has no ISIN, so it is a currency conversion or an option.';
      },
      money(line) {
        const isForeign = ![line.code('currency'), ''].includes(line.code('feeCurrency'));
        if (isForeign) out.warn('foreignFee', symbol(line));
        return {
          price: line.number('price'),
          fee: sumOfSizes([isForeign ? null : line.number('fee'), line.number('taxes')]),
          isLong: closesLong(line, codes(line)),
        };
      },
    });
  },
});
