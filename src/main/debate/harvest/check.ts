import type { PositionDossier } from '../../../shared/harvest/events';
import { createChecker, type Checker } from '../../dossier/check/check-text';

const checkers = new WeakMap<PositionDossier, Checker>();

/** A figure is checked against its own position's facts alone, so another position's figure never passes. */
export function checkerOf(dossier: PositionDossier): Checker {
  const { symbol, name, facts } = dossier;
  const checker =
    checkers.get(dossier) ??
    createChecker({ facts, instrument: { symbol, name, assetClass: 'stock', currency: null } });
  checkers.set(dossier, checker);
  return checker;
}
