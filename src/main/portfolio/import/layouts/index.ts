import type { Layout } from '../table/layout';
import { binanceHistory } from './binance';
import { closedLots } from './closed-lots';
import { coinbaseTransactions } from './coinbase';
import { coinbaseProAccount } from './coinbase-pro';
import { degiroAccount, degiroTransactions } from './degiro';
import { etradeActivity, etradeTransactions } from './etrade';
import { fidelityHistory, fidelityPositions, fidelityStatement } from './fidelity';
import { freetradeActivity } from './freetrade';
import { growwOrders } from './groww';
import { handTyped, handTypedHoldings } from './hand-typed';
import { ibkrFlexTrades } from './ibkr/flex';
import { ibkrCorporateActions, ibkrOpenPositions, ibkrTransfers } from './ibkr/holdings';
import { ibkrOtherSection } from './ibkr/statement';
import { ibkrTrades, ibkrTransactionHistory } from './ibkr/trades';
import { krakenLedger } from './kraken';
import { revolutStatement } from './revolut';
import { robinhoodActivity } from './robinhood';
import { schwabLots, schwabPositions, schwabTransactions } from './schwab';
import { trading212History } from './trading212';
import { vanguardPositions, vanguardTransactions } from './vanguard';
import { vanguardUkCash, vanguardUkInvestments } from './vanguard-uk';
import { webullOrders } from './webull';
import { zerodhaHoldings, zerodhaTradebook } from './zerodha';

/** The first that fits a header wins, so the loosest come last. */
export const LAYOUTS: readonly Layout[] = [
  ibkrTrades,
  ibkrTransactionHistory,
  ibkrOpenPositions,
  ibkrTransfers,
  ibkrCorporateActions,
  ibkrOtherSection,
  ibkrFlexTrades,
  closedLots,
  schwabTransactions,
  schwabLots,
  schwabPositions,
  fidelityHistory,
  fidelityPositions,
  fidelityStatement,
  vanguardTransactions,
  vanguardPositions,
  vanguardUkInvestments,
  robinhoodActivity,
  webullOrders,
  etradeActivity,
  etradeTransactions,
  revolutStatement,
  freetradeActivity,
  degiroTransactions,
  degiroAccount,
  growwOrders,
  trading212History,
  zerodhaTradebook,
  zerodhaHoldings,
  coinbaseTransactions,
  coinbaseProAccount,
  krakenLedger,
  binanceHistory,
  handTyped,
  handTypedHoldings,
  vanguardUkCash,
];
