import type { ReactNode } from 'react';
import type { SkippedAsset } from '../../../shared/backtest/views';
import { say } from '../../../shared/message';
import { storedMessage } from '../../../shared/old-sentences';
import { PriceQuestion } from '../../ui/price-question';

interface SkippedAssetsProps {
  skipped: readonly SkippedAsset[];
  onAnswered(): unknown;
}

export function SkippedAssets({ skipped, onAnswered }: SkippedAssetsProps): ReactNode {
  return skipped.map(({ name, why, parts }, index) => (
    <PriceQuestion
      key={index}
      message={say`${name} is left out. ${storedMessage(why, parts)}`}
      onAnswered={onAnswered}
    />
  ));
}
