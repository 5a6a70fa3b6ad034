/** A hand-typed table of invented trades in 50 symbols over ten years. One in three is a sale, often a wash sale. */
export function generatedTrades(count: number) {
  const rows = Array.from({ length: count }, (_, index) => {
    const date = new Date(Date.UTC(2015, 0, 1 + Math.floor((index / count) * 3650)))
      .toISOString()
      .slice(0, 10);
    const isSale = Math.floor(index / 50) % 3 === 2;
    const price = (100 + 30 * Math.sin(index / 7)).toFixed(2);
    return `${date},${isSale ? 'SELL' : 'BUY'},S${index % 50},${isSale ? 15 : 10},${price}`;
  });
  return ['date,type,symbol,quantity,price', ...rows].join('\n');
}
