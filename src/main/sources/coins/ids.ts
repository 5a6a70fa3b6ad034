/** How CoinGecko and DefiLlama name a coin. A chain has its own value locked and fees; a protocol runs on others. */
export interface CoinIds {
  coinGecko: string;
  chain?: string;
  protocol?: string;
}

/** Anyone can give a token a famous code, so a coin is never looked up by it. */
const IDS = new Map<string, CoinIds>(
  Object.entries({
    BTC: { coinGecko: 'bitcoin', chain: 'Bitcoin' },
    ETH: { coinGecko: 'ethereum', chain: 'Ethereum' },
    XRP: { coinGecko: 'ripple', chain: 'XRPL' },
    BNB: { coinGecko: 'binancecoin', chain: 'BSC' },
    SOL: { coinGecko: 'solana', chain: 'Solana' },
    DOGE: { coinGecko: 'dogecoin' },
    ADA: { coinGecko: 'cardano', chain: 'Cardano' },
    TRX: { coinGecko: 'tron', chain: 'Tron' },
    AVAX: { coinGecko: 'avalanche-2', chain: 'Avalanche' },
    DOT: { coinGecko: 'polkadot' },
    LINK: { coinGecko: 'chainlink' },
    LTC: { coinGecko: 'litecoin' },
    BCH: { coinGecko: 'bitcoin-cash' },
    XLM: { coinGecko: 'stellar', chain: 'Stellar' },
    XMR: { coinGecko: 'monero' },
    ZEC: { coinGecko: 'zcash' },
    ETC: { coinGecko: 'ethereum-classic' },
    SHIB: { coinGecko: 'shiba-inu' },
    PEPE: { coinGecko: 'pepe' },
    HBAR: { coinGecko: 'hedera-hashgraph', chain: 'Hedera' },
    UNI: { coinGecko: 'uniswap', protocol: 'uniswap' },
    AAVE: { coinGecko: 'aave', protocol: 'aave' },
    FIL: { coinGecko: 'filecoin', chain: 'Filecoin' },
    ATOM: { coinGecko: 'cosmos' },
    NEAR: { coinGecko: 'near', chain: 'Near' },
    SUI: { coinGecko: 'sui', chain: 'Sui' },
    APT: { coinGecko: 'aptos', chain: 'Aptos' },
    ARB: { coinGecko: 'arbitrum', chain: 'Arbitrum' },
    OP: { coinGecko: 'optimism', chain: 'Optimism' },
  }),
);

export const coinIds = (code: string): CoinIds | undefined => IDS.get(code);
