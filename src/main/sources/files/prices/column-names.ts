import { plainText } from '../table/cells';
import { currencySignIn } from '../table/numbers';

/**
 * Names without case, accents, spaces or punctuation. Where a file has several, the earlier one here wins.
 * A Polish file with few words is taken for a Western one, in which `ż` is `¿`.
 */
const NAMES = {
  date: `date datetime tradedate tradingdate opentime timeopen starttime candledatetimeutc gmttime localtime
    datum fecha data dato tarih дата 날짜 일자 日付 日期 交易日期 dtyyyymmdd timestamp unix unixtimestamp epoch ts
    day week month`,
  time: 'time zeit uhrzeit hora heure ora czas время 시간 時間 时间 t',
  open: `open openprice openingprice priceopen opening o eröffnung eröffnungskurs erster ouverture ouv apertura
    abertura otwarcie açılış откр открытие 시가 始値 开盘 开盘价 開盤 開盤價 開市`,
  high: `high highprice pricehigh dayhigh h max hoch höchstkurs tageshoch haut plushaut máximo máxima massimo hoog
    najwyższy najwy¿szy yüksek макс максимум 고가 高値 高 最高 最高价 最高價`,
  low: `low lowprice pricelow daylow l min tief tiefstkurs tagestief bas plusbas mínimo mínima laag najniższy
    najni¿szy düşük мин минимум 저가 安値 低 最低 最低价 最低價`,
  close: `close closelast closeprice closingprice priceclose closing schluss schlusskurs clôture fermeture cierre
    fechamento chiusura slot zamknięcie kapanış закрытие 종가 終値 收盘 收盘价 收盤 收盤價 收市 c last lastprice price
    tradeprice ltp zuletzt dernier último laatste şimdi цена`,
  adjustedClose: 'adjclose adjustedclose closeadj closeadjusted adjcloseprice 수정종가 調整後終値',
  volume: `volume vol basevolume volumefrom volumetraded totaltradedquantity sharestraded noofshares volumen wolumen
    hac объём 거래량 出来高 成交量 交易量 v realvolume`,
  tickVolume: 'tickvol tickvolume',
  symbol: 'symbol ticker pair instrument tickersymbol 종목코드 code name',
  series: 'series',
  currency: 'currency währung devise',
};

export type Role = keyof typeof NAMES;

export const PRICE_ROLES = ['open', 'high', 'low', 'close'] as const;

function keyOf(name: string): string {
  return name
    .toLowerCase()
    .normalize('NFD')
    .replaceAll(/[^\p{L}\d%]/gu, '');
}

const MEANINGS = new Map(
  Object.entries(NAMES).flatMap(([role, names]) =>
    names.split(/\s+/).map((name, rank) => [keyOf(name), { role: role as Role, rank }] as const),
  ),
);

export interface ColumnName {
  role: Role;
  /** Lower is a surer match. */
  rank: number;
  /** What qualifies the name, such as `USD` in `Close (USD)` or `ETH` in `Volume ETH`. */
  unit: string | null;
}

/** A qualifier that could change a column's scale or meaning, as in `Volume ('000)` or `Close (adj)`, is not let by. */
function allowsUnit(role: Role, unit: string): boolean {
  if (role === 'date' || role === 'time') return !/close|end|high|low/i.test(unit);
  if (role !== 'volume') return currencySignIn(unit) === unit;
  return /^(shares|[A-Z][A-Z\d]{2,9})$/.test(unit) && !/^([SEW]MA|AVG|MIL|LA[CK]|THOU|CHANGE|OSC)/.test(unit);
}

/**
 * A price's name that is cut short with a full stop, as in `Eröffn.`, if it can stand for nothing else. Optional
 * columns are not guessed at: `Tot.` need not be a volume, nor `Adj.` a close.
 */
function readAbbreviation(text: string): ColumnName | null {
  if (!/^\p{L}{3,}\.$/u.test(text)) return null;
  const start = keyOf(text);
  const roles = new Set([...MEANINGS].filter(([key]) => key.startsWith(start)).map(([, { role }]) => role));
  const role = PRICE_ROLES.find((price) => roles.has(price));
  // It ranks below every name in full.
  return role && roles.size === 1 ? { role, rank: MEANINGS.size, unit: null } : null;
}

export function readColumnName(cell: string): ColumnName | null {
  if (cell.length > 60) return null;
  // Alpha Vantage numbers its columns: `1. open`.
  const text = plainText(cell).replace(/^\d[a-z]?\. /, '');
  const exact = MEANINGS.get(keyOf(text));
  if (exact) return { ...exact, unit: currencySignIn(text) };
  const [, name = '', unit = ''] = /^(.+?) ?[([](.+)[)\]]$/.exec(text) ?? /^(.+)[ _](\S+)$/.exec(text) ?? [];
  const qualified = MEANINGS.get(keyOf(name));
  if (!qualified) return readAbbreviation(text);
  if (!allowsUnit(qualified.role, unit)) return null;
  return { role: qualified.role, rank: qualified.rank + 0.5, unit };
}

export function countKnownColumns(cells: readonly string[]): number {
  return new Set(cells.flatMap((cell) => readColumnName(cell)?.role ?? [])).size;
}
