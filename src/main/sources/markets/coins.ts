const NAMES = new Map(
  Object.entries({
    BTC: 'Bitcoin',
    ETH: 'Ethereum',
    XRP: 'XRP',
    BNB: 'BNB',
    SOL: 'Solana',
    DOGE: 'Dogecoin',
    ADA: 'Cardano',
    TRX: 'TRON',
    AVAX: 'Avalanche',
    DOT: 'Polkadot',
    LINK: 'Chainlink',
    LTC: 'Litecoin',
    BCH: 'Bitcoin Cash',
    XLM: 'Stellar',
    XMR: 'Monero',
    ZEC: 'Zcash',
    ETC: 'Ethereum Classic',
    SHIB: 'Shiba Inu',
    PEPE: 'Pepe',
    HBAR: 'Hedera',
    UNI: 'Uniswap',
    AAVE: 'Aave',
    FIL: 'Filecoin',
    ATOM: 'Cosmos',
    NEAR: 'NEAR Protocol',
    SUI: 'Sui',
    APT: 'Aptos',
    ARB: 'Arbitrum',
    OP: 'Optimism',
  }),
);

/** Also the ticker of a listed company or fund that a trader may well mean. */
const SHARED_WITH_STOCKS = new Set(['TRX', 'LINK', 'LTC', 'BCH', 'ATOM', 'NEAR', 'SUI', 'APT', 'ARB', 'OP']);

/** Binance and Kraken name no coins, so the best known are named here. */
export function coinName(code: string): string | null {
  return NAMES.get(code) ?? null;
}

export function isAlsoStock(code: string): boolean {
  return SHARED_WITH_STOCKS.has(code);
}

/** The codes of the known coins whose name starts with the text. */
export function coinsNamed(text: string): string[] {
  const start = text.toUpperCase();
  return [...NAMES].filter(([, name]) => name.toUpperCase().startsWith(start)).map(([code]) => code);
}
