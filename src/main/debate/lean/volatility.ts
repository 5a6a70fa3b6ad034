const SWING_FACTS = /^(c?var|volatility|drawdown|atr|size)\./;

/** Whether a point rests only on how far the price swings, which says nothing of which way. */
export function isOnVolatility({ facts, quotes }: { facts: readonly string[]; quotes?: unknown }): boolean {
  return (
    !quotes &&
    facts.some((id) => SWING_FACTS.test(id)) &&
    facts.every((id) => id === 'price.close' || SWING_FACTS.test(id))
  );
}
