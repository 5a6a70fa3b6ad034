import { useEffect, useRef, useState, type ReactNode } from 'react';
import { formatAmount, formatPrice } from '../../shared/figures';
import { barLabel } from '../../shared/timeframe';
import { useLook } from '../settings/settings-store';
import { annotate, isFibonacci, type Annotations } from './annotate';
import {
  chartTime,
  createPanes,
  drawLater,
  drawSeries,
  readColours,
  type Drawing,
  type Later,
} from './draw-chart';

/** Returns what cancels it. */
function afterNextFrame(work: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const frame = requestAnimationFrame(() => (timer = setTimeout(work)));
  return () => {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
  };
}

export function PriceChart({
  chart,
  dossier,
  plan,
  picked,
  later,
}: Annotations & { later?: Later }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const alive = useRef<Drawing>(null);
  const [drawing, setDrawing] = useState<Drawing>();
  const [hovered, setHovered] = useState<unknown>();
  const { theme, redForUp } = useLook();
  const { timeframe } = dossier;

  useEffect(() => {
    if (!element.current) return;
    const colours = readColours();
    const api = createPanes(element.current, timeframe, colours);
    api.subscribeCrosshairMove(({ time }) => setHovered(time));
    // Making the canvases and filling them are each most of a long task, so they get a frame apiece.
    const cancel = afterNextFrame(() => {
      const drawn = drawSeries(api, chart, colours);
      if (later) drawLater(drawn, later);
      alive.current = drawn;
      setDrawing(drawn);
    });
    return () => {
      cancel();
      alive.current = null;
      api.remove();
    };
  }, [chart, later, timeframe, theme, redForUp]);

  useEffect(() => {
    if (!drawing || drawing !== alive.current) return;
    const remove = annotate(drawing, { chart, dossier, plan, picked });
    // A chart that has been removed took its annotations with it.
    return () => void (drawing === alive.current && remove());
  }, [drawing, chart, dossier, plan, picked]);

  const isHovered = ({ time }: { time: number }): boolean => chartTime(time) === hovered;
  const bar = later?.candles.find(isHovered) ?? chart.candles.find(isHovered) ?? chart.candles.at(-1);
  return (
    <>
      <p className="legend">
        {bar && (
          <>
            <span>
              {bar.time === dossier.supposed?.barTime ? 'Hypothetical bar' : barLabel(bar.time, timeframe)}
            </span>
            {Object.entries({ O: bar.open, H: bar.high, L: bar.low, C: bar.close }).map(([name, price]) => (
              <span key={name}>
                {name} <b>{formatPrice(price)}</b>
              </span>
            ))}
            {bar.volume !== null && (
              <span>
                V <b>{formatAmount(bar.volume)}</b>
              </span>
            )}
          </>
        )}
      </p>
      <p className="legend key">
        <span className="ema-20">― EMA-20</span> <span className="ema-50">― EMA-50</span>{' '}
        <span>┈ Bollinger</span>{' '}
        {dossier.facts.some(isFibonacci) && <span className="fibonacci">··· Fibonacci</span>}{' '}
        {later && later.candles.length > 0 && <span className="fibonacci">▒ After the debate</span>}
      </p>
      <div
        ref={element}
        className="chart"
        role="figure"
        aria-label={`${dossier.symbol}, ${timeframe} candles with RSI and MACD`}
      />
    </>
  );
}
