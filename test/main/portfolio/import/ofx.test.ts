import { describe, expect, it } from 'vitest';
import { entriesOf, holdingsOf, kindsOf, read, told } from './reading';

const id = (cusip: string) => `<SECID><UNIQUEID>${cusip}<UNIQUEIDTYPE>CUSIP</SECID>`;
const [OAK, PUT, BOND] = [id('11111A101'), id('OAK-PUT'), id('912800AA1')];
const head = (day: string, more = '') =>
  `<INVTRAN><FITID>${day}<DTTRADE>2025${day}160000.000[-5:EST]${more}</INVTRAN>`;
const deal = (units: string, price: string, total: string) =>
  `<UNITS>${units}<UNITPRICE>${price}<TOTAL>${total}`;
const buy = (day: string, more = '') =>
  `<BUYSTOCK><INVBUY>${head(day, more)}${OAK}<COMMISSION>+0002.0000${deal('+0000020.000', '0030.00', '-0000602.00')}</INVBUY><BUYTYPE>BUY  </BUYSTOCK>`;

const account = (number: string, transactions: string, more = '') =>
  `<INVSTMTTRNRS><TRNUID>1<INVSTMTRS><DTASOF>20251128<CURDEF>USD<INVACCTFROM><BROKERID>fidelity.com<ACCTID>${number}</INVACCTFROM>
<INVTRANLIST><DTSTART>20250101<DTEND>20251128${transactions}</INVTRANLIST>${more}</INVSTMTRS></INVSTMTTRNRS>`;

const statement = (...accounts: string[]) => `OFXHEADER:100
DATA:OFXSGML
VERSION:102

<OFX><SIGNONMSGSRSV1><SONRS><INTU.BID>7000</SONRS></SIGNONMSGSRSV1><INVSTMTMSGSRSV1>${accounts.join('')}</INVSTMTMSGSRSV1>
<SECLISTMSGSRSV1><SECLIST><STOCKINFO><SECINFO>${OAK}<SECNAME>OAK &amp; SONS<TICKER>OAK</SECINFO></STOCKINFO>
<OPTINFO><SECINFO>${PUT}<SECNAME>A put<TICKER></SECINFO><OPTTYPE>PUT<STRIKEPRICE>25.00<DTEXPIRE>20250620<SHPERCTRCT>100${OAK}</OPTINFO>
</SECLIST></SECLISTMSGSRSV1></OFX>`;

const asXml = (sgml: string) =>
  `<?xml version="1.0"?>\n<?OFX OFXHEADER="200"?>\n${sgml
    .slice(sgml.indexOf('<OFX>'))
    .replace('<TICKER></', '<TICKER></TICKER></')
    .replaceAll(/<([\w.]+)>([^<\n]+)/g, '<$1>$2</$1>')}`;

describe('an OFX statement', () => {
  const HISTORY = statement(
    account(
      'Z00012345',
      `<SELLSTOCK><INVSELL>${head('0902')}${OAK}${deal('-5', '20,00', '100,00')}</INVSELL><SELLTYPE>SELL</SELLSTOCK>
${buy('0203')}
<REINVEST>${head('0303')}${OAK}<INCOMETYPE>DIV${deal('0.5', '32', '-16')}</REINVEST>
<INCOME>${head('0304')}${OAK}<INCOMETYPE>DIV<TOTAL>16</INCOME>
<SPLIT>${head('0401')}${OAK}<OLDUNITS>20.5<NEWUNITS>41<NUMERATOR>2<DENOMINATOR>1</SPLIT>
<RETOFCAP>${head('0501')}${OAK}<TOTAL>8.20</RETOFCAP>
<TRANSFER>${head('0801')}${OAK}<UNITS>6<TFERACTION>OUT<POSTYPE>LONG</TRANSFER>
<BUYDEBT><INVBUY>${head('0802')}${BOND}${deal('1000', '99', '-990')}</INVBUY></BUYDEBT>
<INVBANKTRAN><STMTTRN><TRNTYPE>DEP<DTPOSTED>20250803<TRNAMT>5<FITID>9</STMTTRN></INVBANKTRAN>`,
      `<INVPOSLIST><POSSTOCK><INVPOS>${OAK}<POSTYPE>LONG<UNITS>30<UNITPRICE>21.5</INVPOS></POSSTOCK></INVPOSLIST>`,
    ),
  );

  it.each([
    ['SGML', HISTORY],
    ['XML', asXml(HISTORY)],
  ])('is read as %s', async (_, text) => {
    const file = await read(text, { name: 'download.qfx' });
    expect(entriesOf(file)).toMatchObject([
      {
        type: 'buy',
        date: '2025-02-03',
        symbol: 'OAK',
        quantity: '20',
        amount: '602',
        fee: '2',
        currency: 'USD',
      },
      { how: 'reinvestment', quantity: '0.5', amount: '16' },
      { type: 'split', change: { added: '20.5' } },
      { type: 'return-of-capital', amount: '8.2' },
      { type: 'transfer-out', quantity: '6' },
      { type: 'sell', quantity: '5', amount: '100' },
    ]);
    expect(holdingsOf(file)).toMatchObject([
      { symbol: 'OAK', quantity: '30', price: '21.5', cost: null, asOf: '2025-11-28' },
    ]);
    expect(kindsOf(file)).toEqual(['irrelevant', 'not-handled', 'irrelevant']);
    expect(file.accounts).toMatchObject([{ name: 'Fidelity 2345', kind: 'taxable' }]);
    expect(file.securities).toMatchObject([{ name: 'OAK & SONS' }]);
  });

  it('has options and shorts', async () => {
    const file = await read(
      statement(
        account(
          '100200',
          `<SELLOPT><INVSELL>${head('0505')}${PUT}${deal('-2', '1.50', '300')}</INVSELL><OPTSELLTYPE>SELLTOOPEN<SHPERCTRCT>100</SELLOPT>
<CLOSUREOPT>${head('0620')}${PUT}<OPTACTION>ASSIGN<UNITS>2<SHPERCTRCT>100</CLOSUREOPT>
<SELLSTOCK><INVSELL>${head('0701')}${OAK}${deal('-3', '20', '60')}</INVSELL><SELLTYPE>SELLSHORT</SELLSTOCK>
<BUYOPT><INVBUY>${head('0702')}${id('UNLISTED')}${deal('1', '1', '-100')}</INVBUY><OPTBUYTYPE>BUYTOOPEN</BUYOPT>`,
        ),
      ),
    );
    const put = {
      type: 'option',
      symbol: 'OAK',
      right: 'put',
      strike: '25',
      expiry: '2025-06-20',
      quantity: '2',
    };
    expect(entriesOf(file)).toMatchObject([
      { ...put, action: 'sell-to-open', amount: '300' },
      { ...put, action: 'assigned' },
      { type: 'sell', position: 'short' },
    ]);
    expect(kindsOf(file)).toEqual(['not-handled']);
  });

  it('keeps its accounts apart, and knows a 401(k)', async () => {
    const plan = account(
      '900800',
      buy('0203', '<MEMO><SRVRTID>cost < value'),
      '<INV401K><PROFITSHARINGCONTRIBUTIONPERCENTAGEOFPAY>5</INV401K>',
    );
    const file = await read(statement(account('100200', buy('0203')), plan));
    expect(entriesOf(file).map((entry) => entry.account)).toEqual(['Fidelity 0200', 'Fidelity 0800']);
    expect(file.accounts.map(({ kind }) => kind)).toEqual(['taxable', 'sheltered']);
  });

  it('leaves out a transaction and its reversal, and sets aside one that it cannot read', async () => {
    const rows = [
      buy('0203'),
      buy('0204', '<REVERSALFITID>0203'),
      buy('0205'),
      buy('0206').replace('+0000020.000', 'many'),
    ];
    const file = await read(statement(account('100200', rows.join(''))));
    expect(told(file)).toEqual(['2025-02-05 buy 20 OAK 602 USD']);
    expect(file.skipped.at(-1)).toMatchObject({
      kind: 'to-mend',
      why: '"many" under "UNITS" is not a number.',
      symbol: 'OAK',
    });
  });

  it.each([
    [HISTORY.slice(0, 900), 'cut short or damaged'],
    ['OFXHEADER:100\n\n<OFX><BANKMSGSRSV1><TRNUID>1</BANKMSGSRSV1></OFX>', 'has no investment account'],
  ])('is refused with the cause', async (text, cause) => {
    await expect(read(text)).rejects.toThrow(cause);
  });
});
