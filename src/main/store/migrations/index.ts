import type { Migration } from '../migrate';
import { SESSIONS } from './001-sessions';
import { MODELS } from './002-models';
import { MARKET_CACHE } from './003-market-cache';
import { NEWS } from './004-news';
import { IMPORTED_SERIES } from './005-imported-series';
import { SOCIAL } from './006-social';
import { PORTFOLIO } from './007-portfolio';
import { RECORD } from './008-record';
import { PAPER } from './009-paper';
import { BACKTESTS } from './010-backtests';
import { WATCH } from './011-watch';
import { DELIVERY } from './012-delivery';
import { LIBRARY } from './013-library';
import { REVIEW } from './014-review';
import { FOLLOW_UPS } from './015-follow-ups';
import { IMPORTS } from './016-imports';
import { RECORD_INDEXES } from './017-record-indexes';
import { restateBacktests } from './018-past-bars';
import { WATCH_CHECKS } from './019-watch-checks';
import { PRICE_ANSWERS } from './020-price-answers';
import { TOKEN_CAP } from './021-token-cap';
import { describeAccounts } from './022-accounts';
import { PROBLEM_PARTS } from './023-problem-parts';
import { PLANS } from './024-plans';
import { DOCUMENTS } from './025-documents';

/** Append only: a released migration is never edited. */
export const MIGRATIONS: readonly Migration[] = [
  SESSIONS,
  MODELS,
  MARKET_CACHE,
  NEWS,
  IMPORTED_SERIES,
  SOCIAL,
  PORTFOLIO,
  RECORD,
  PAPER,
  BACKTESTS,
  WATCH,
  DELIVERY,
  LIBRARY,
  REVIEW,
  FOLLOW_UPS,
  IMPORTS,
  RECORD_INDEXES,
  restateBacktests,
  WATCH_CHECKS,
  PRICE_ANSWERS,
  TOKEN_CAP,
  describeAccounts,
  PROBLEM_PARTS,
  PLANS,
  DOCUMENTS,
];
