import type { ReactNode } from 'react';
import type { SkippedAsset } from '../../../shared/backtest/views';
import { PriceQuestion } from '../../ui/price-question';

interface SkippedAssetsProps {
  skipped: readonly SkippedAsset[];
  onAnswered(): unknown;
}

export function SkippedAssets({ skipped, onAnswered }: SkippedAssetsProps): ReactNode {
  return skipped.map(({ name, why }, index) => (
    <PriceQuestion key={index} message={`${name} is left out. ${why}`} onAnswered={onAnswered} />
  ));
}
