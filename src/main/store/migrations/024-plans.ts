/**
 * No table changes, but earlier releases must refuse the database. They would drop the rules' preset and a SELL's share
 * as they read, and so resume a debate under the textbook's rules and sell all where the paper account was to trim.
 */
export const PLANS = '';
