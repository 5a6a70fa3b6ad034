import { yahooSpelling } from './spelling';

/**
 * By Yahoo's ending, what brokers and charting sites call each market. A name that is used for two, as TSE is for
 * Tokyo and Toronto, or Euronext for several, is left out.
 */
const NAMES: Record<string, string> = {
  '': 'US USA NASDAQ NASDAQGS NASDAQGM NASDAQCM NYSE NEWYORK AMEX NYSEAMERICAN NYSEMKT ARCA NYSEARCA BATS CBOE OTC PINK NMS NYQ XNAS XNYS XASE ARCX',
  '.L': 'LSE LON LONDON LSEETF AIM XLON UK',
  '.NS': 'NSE XNSE',
  '.BO': 'BSE BOM BOMBAY XBOM',
  '.TO': 'TSX TORONTO XTSE',
  '.V': 'TSXV TSXVENTURE CVE XTSX',
  '.AX': 'ASX XASX',
  '.NZ': 'NZX XNZE',
  '.HK': 'HKEX HKG SEHK HONGKONG XHKG',
  '.T': 'TYO TOKYO JPX TSEJ XTKS XJPX',
  '.KS': 'KRX KOSPI XKRX',
  '.KQ': 'KOSDAQ XKOS',
  '.SS': 'SHA SHANGHAI XSHG',
  '.SZ': 'SZSE SHE SHENZHEN XSHE',
  '.TW': 'TWSE TPE TAIWAN XTAI',
  '.SI': 'SGX SINGAPORE XSES',
  '.DE': 'XETR XETRA ETR IBIS',
  '.F': 'FWB FRA FRANKFURT XFRA',
  '.PA': 'EPA SBF PARIS EURONEXTPARIS XPAR',
  '.AS': 'AMS AEB AMSTERDAM EURONEXTAMSTERDAM XAMS',
  '.BR': 'EBR BRUSSELS EURONEXTBRUSSELS XBRU',
  '.MI': 'MIL BIT BVME MILAN BORSAITALIANA XMIL',
  '.MC': 'BME MADRID XMAD',
  '.SW': 'SIX SWX EBS XSWX',
  '.ST': 'STO OMXSTO STOCKHOLM XSTO',
  '.CO': 'CPH OMXCOP COPENHAGEN XCSE',
  '.HE': 'HEL OMXHEX HELSINKI XHEL',
  '.OL': 'OSL OSLO XOSL',
  '.JO': 'JSE JOHANNESBURG XJSE',
  '.TA': 'TASE TLV TELAVIV XTAE',
  '.SA': 'B3 BVMF BOVESPA BMFBOVESPA',
};
const ENDINGS = new Map(
  Object.entries(NAMES).flatMap(([ending, names]) => names.split(' ').map((name) => [name, ending])),
);

/** Zerodha writes a share's series after its symbol. */
const INDIAN_SERIES = /-(EQ|BE|BZ|SM|ST)$/;

/** Yahoo's ending for a market, which is empty for those of the US; undefined for a name that is not known. */
export function endingOf(market: string): string | undefined {
  return ENDINGS.get(market.toUpperCase().replace(/STOCK EXCHANGE|[^A-Z\d]/g, ''));
}

export function hasEnding(symbol: string): boolean {
  return Object.hasOwn(NAMES, /\.[A-Z]+$/.exec(symbol.toUpperCase())?.[0] ?? 'none');
}

/** Yahoo's spelling of a market's own symbol: London's `BP.` is BP.L, and Toronto's `REI.UN` is REI-UN.TO. */
export function withEnding(symbol: string, ending: string): string {
  const ticker = ending === '.NS' || ending === '.BO' ? symbol.replace(INDIAN_SERIES, '') : symbol;
  return yahooSpelling(ticker.replace(/\.$/, '').replace(/\.(?=UN?$)/, '-') + ending);
}
