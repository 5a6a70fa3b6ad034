import { kindOf, type SessionKind, type SessionOf, type StoredSession } from '../../debate/any-session';
import { assetReview } from './asset';
import { auditReview } from './audit';
import { harvestReview } from './harvest';
import type { ReviewKind } from './kind';

const REVIEWS: { [Kind in SessionKind]: ReviewKind<SessionOf<Kind>> } = {
  asset: assetReview,
  harvest: harvestReview,
  imported: auditReview,
};

/** Call its methods with the session that it was asked for. */
export const reviewOf = (session: StoredSession): ReviewKind<StoredSession> => REVIEWS[kindOf(session)];

export const titleOf = (session: StoredSession): string => reviewOf(session).title(session);
