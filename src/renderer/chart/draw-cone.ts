import type { IPrimitivePaneRenderer, ISeriesPrimitive, Logical } from 'lightweight-charts';
import { BANDS, edgeOf, type Cone } from '../../shared/debate/cone';
import type { RangePoint } from '../../shared/debate/odds';
import { formatPrice } from '../../shared/figures';
import type { Drawing } from './draw-chart';

const LETTER_PX = 11;

interface Placing {
  /** Places on the time axis, counted in bars. */
  from: number;
  to: number;
  /** Names would hide any bars that lie in the cone. */
  isNamed: boolean;
  /** A stop and a target lie close to the cone's ends, whose prices would be taken for theirs. */
  isPriced: boolean;
}

export function conePrimitive(
  { api, candles, colours }: Drawing,
  cone: Cone,
  { from, to, isNamed, isPriced }: Placing,
): ISeriesPrimitive {
  const scale = api.timeScale();
  // The scale places only whole bars.
  const xOf = (bar: number): number =>
    (scale.logicalToCoordinate(from as Logical) ?? Number.NaN) + (bar - from) * scale.options().barSpacing;
  const yOf = (price: number): number => candles.priceToCoordinate(price) ?? Number.NaN;
  const pointsOf = (edge: RangePoint): [number, number][] =>
    edgeOf(cone, edge).map(([share, price]) => [xOf(from + share * (to - from)), yOf(price)]);

  function paintBands(context: CanvasRenderingContext2D): void {
    context.fillStyle = `${colours.accent}22`;
    context.strokeStyle = `${colours.accent}bb`;
    for (const [index, { low, high }] of BANDS.entries()) {
      context.beginPath();
      for (const point of [...pointsOf(high), ...pointsOf(low).toReversed()]) context.lineTo(...point);
      context.setLineDash(index === 0 ? [] : [2, 3]);
      context.fill();
      context.stroke();
    }
  }

  function paintNames(context: CanvasRenderingContext2D): void {
    const { p10, p25, p75, p90 } = cone.range;
    const x = xOf(to);
    context.font = `${LETTER_PX}px ${api.options().layout.fontFamily}`;
    context.textAlign = 'right';
    context.textBaseline = 'middle';
    context.fillStyle = colours.accent;
    // The outline keeps a level's line from running through the letters.
    context.strokeStyle = colours.surface;
    context.lineWidth = 3;
    context.lineJoin = 'round';
    const outside = [[p90, -LETTER_PX * 0.7] as const, [p10, LETTER_PX * 0.8] as const];
    for (const [price, shift] of isPriced ? outside : []) {
      context.strokeText(formatPrice(price), x, yOf(price) + shift);
      context.fillText(formatPrice(price), x, yOf(price) + shift);
    }
    context.fillStyle = colours.text;
    const hasRoom = x - xOf(from) > 3 * LETTER_PX && yOf(p75) - yOf(p90) > LETTER_PX;
    if (!hasRoom) return;
    context.fillText(BANDS[0].name, x - 3, (yOf(p90) + yOf(p75)) / 2 + 2);
    context.fillText(BANDS[1].name, x - 3, Math.min(yOf(p75) + LETTER_PX, yOf(p25)));
  }

  const rendererOf = (paint: (context: CanvasRenderingContext2D) => void): IPrimitivePaneRenderer => ({
    draw: (target) => target.useMediaCoordinateSpace(({ context }) => paint(context)),
  });
  const paneViews = [
    { zOrder: () => 'bottom' as const, renderer: () => rendererOf(paintBands) },
    { zOrder: () => 'top' as const, renderer: () => (isNamed ? rendererOf(paintNames) : null) },
  ];
  const timeAxisViews = [
    {
      coordinate: () => xOf(to),
      text: () => cone.endsOn,
      textColor: () => colours.accent,
      backColor: () => colours.surface,
      visible: () => xOf(to) > 0 && xOf(to) < scale.width(),
    },
  ];
  return { paneViews: () => paneViews, timeAxisViews: () => timeAxisViews };
}
