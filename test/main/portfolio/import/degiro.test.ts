import { describe, expect, it } from 'vitest';
import { flags, imported } from './importing';
import { entriesOf, kindsOf, read, told } from './reading';

describe('Degiro', () => {
  const NEW =
    'Date,Time,Product,ISIN,Reference exchange,Venue,Quantity,Price,,Local value,,Value EUR,Exchange rate,AutoFX Fee,Transaction and/or third party fees EUR,Total EUR,Order ID';
  const OLD =
    'Datum,Uhrzeit,Produkt,ISIN,Referenzbörse,Ausführungsort,Anzahl,Kurs,,Wert in Lokalwährung,,Wert,,Wechselkurs,Transaktionsgebühren,,Gesamt,,Order-ID';
  const TRADES = `${NEW}
05-09-2025,11:00,OAK AG,DE000OAK0001,XET,XETA,-5,110.00,EUR,550.00,EUR,550.00,,0.00,-2.00,548.00,b2
04-02-2025,11:00,OAK AG,DE000OAK0001,XET,XETA,20,100.00,EUR,-2000.00,EUR,-2000.00,,0.00,-4.00,-2004.00,b1`;

  it.each([{}, flags('date=Date;symbol=ISIN;quantity=Quantity;amount=Total EUR')])(
    'is in euros, for which a UK profile asks a rate',
    async (options) => {
      expect(told(await read(TRADES, options))).toEqual([
        '2025-02-04 buy 20 DE000OAK0001 2004 EUR',
        '2025-09-05 sell 5 DE000OAK0001 548 EUR',
      ]);
      expect(await imported('uk', TRADES, options)).toEqual({
        held: ['15 DE000OAK0001 null'],
        mends: ['no-rate'],
      });
    },
  );

  it('may have its order one cell past the header, but no shifted cell', async () => {
    const file = await read(TRADES.replace(',b2', ',,b2').replace('-2004.00,b1', '-2004,50,b1'));
    expect(told(file)).toEqual(['2025-09-05 sell 5 DE000OAK0001 548 EUR']);
    expect(kindsOf(file)).toEqual(['to-mend']);
  });

  it.each([{}, flags('date=Datum;symbol=ISIN;quantity=Aantal;amount=Totaal EUR')])(
    'has its order under a last, unnamed column, and decimal commas',
    async (options) => {
      const file = await read(
        `Datum,Tijd,Product,ISIN,Beurs,Uitvoeringsplaats,Aantal,Koers,,Lokale waarde,,Waarde EUR,Wisselkoers,AutoFX Kosten,Transactiekosten en/of kosten van derden EUR,Totaal EUR,Order ID,
03-02-2025,16:00,ELM INC,US000ELM0001,NDQ,"BATS, XNAS",10,"120,0000",USD,"-1200,00",USD,"-1000,00","1,2000","-2,50","-2,00","-1004,50",,c1`,
        options,
      );
      expect(entriesOf(file)).toMatchObject([
        {
          date: '2025-02-03',
          time: '16:00:00',
          quantity: '10',
          amount: '1004.5',
          fee: '4.5',
          currency: 'EUR',
        },
      ]);
      expect(file.warnings).toEqual([]);
    },
  );

  it.each([
    [
      'Data,Czas,Produkt,ISIN,Giełda,Liczba,Kurs,,Wartość lokalna,,Wartość,,Kurs wymian,Opłata,,Razem,,Identyfikator zlecenia',
      '10,250.00,GBX,-2500.00,GBX,-125.00,PLN,20,-5.00,PLN,-130.00,PLN,d1',
    ],
    [
      'Date,Heure,Produit,Code ISIN,Place,Quantité,,Cours,,Montant local,,Montant,Taux,,Frais,,Total',
      '10,GBX,250.00,GBP,-25.00,PLN,-125.00,20,PLN,-5.00,PLN,-130.00',
    ],
  ])('is found by position under %s', async (header, cells) => {
    expect(told(await read(`${header}\n06-01-2019,10:00,FIR PLC,GB000FIR0001,LSE,${cells}`))).toEqual([
      '2019-01-06 buy 10 GB000FIR0001 130 PLN',
    ]);
  });

  const BOOKINGS = `${OLD}
06-06-2024,00:00,ELM INC,US000ELM0002,NDQ,,3,200.00,USD,-600.00,USD,-500.00,EUR,1.2,,,-500.00,EUR,
06-06-2024,00:00,OAK INC,US000OAK0001,NDQ,,40,30.00,USD,-1200.00,USD,-1000.00,EUR,1.2,,,-1000.00,EUR,
06-06-2024,00:00,OAK INC,US000OAK0001,NDQ,,-2,600.00,USD,1200.00,USD,1000.00,EUR,1.2,,,1000.00,EUR,
06-06-2024,00:00,ELM INC,US000ELM0001,NDQ,,-30,20.00,USD,600.00,USD,500.00,EUR,1.2,,,500.00,EUR,
05-01-2024,16:00,ELM INC,US000ELM0001,NDQ,XNAS,30,12.00,USD,-360.00,USD,-300.00,EUR,1.2,-1.00,EUR,-301.00,EUR,e2-
,,,,,,,,,,,,,,,,,,0f3a
04-01-2024,16:00,OAK INC,US000OAK0001,NDQ,XNAS,2,480.00,USD,-960.00,USD,-800.00,EUR,1.2,-1.00,EUR,-801.00,EUR,e1`;

  it('sells nothing in a split or a change of ISIN', async () => {
    expect(await imported('flat:25', BOOKINGS)).toEqual({
      held: ['3 US000ELM0002 301.00', '40 US000OAK0001 801.00'],
      mends: [],
    });
    const file = await read(BOOKINGS, flags('amount=Wert'));
    expect(told(file).slice(0, 2)).toEqual([
      '2024-01-04 buy 2 US000OAK0001 800 EUR',
      '2024-01-05 buy 30 US000ELM0001 300 EUR',
    ]);
    expect(entriesOf(file).map(({ type }) => type)).not.toContain('sell');
  });

  it('asks about shares that leave with no order, gives no cost to those that arrive, and holds no option', async () => {
    const file = await read(`${NEW}
07-03-2025,00:00,OAK AG,DE000OAK0001,XET,,-5,10.00,EUR,50.00,EUR,50.00,,0.00,,50.00,
06-03-2025,00:00,ELM AG,DE000ELM0001,XET,,7,10.00,EUR,-70.00,EUR,-70.00,,0.00,,-70.00,
05-03-2025,10:00,OAK C12.00 20JUN25,NLENX0000001,OPT,XEUE,1,0.50,EUR,-50.00,EUR,-50.00,,0.00,-0.75,-50.75,f1`);
    expect(entriesOf(file)).toMatchObject([{ type: 'transfer-in', quantity: '7', cost: null }]);
    expect(kindsOf(file)).toEqual(['to-mend', 'not-handled']);
  });

  it('points from its account statement to its transactions', async () => {
    const file = await read(`Date,Time,Value date,Product,ISIN,Description,FX,Change,,Balance,,Order Id
06-01-2025,10:00,06-01-2025,OAK AG,DE000OAK0001,Buy 1 OAK AG@9 EUR,,EUR,-9.00,EUR,1.00,g1`);
    expect(file.warnings).toEqual([expect.stringContaining('export Transactions')]);
  });
});
